//! The modem's signal as a WAV file.

use super::modem::{Modem, RATE, RATES, Resampler, Speed};
use super::packet::Packet;
use crate::record::{MARK_BYTES, marked};
use crate::text::{Diagnostic, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fmt::Display;
use std::io::{Cursor, Read};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::{codecs::PcmDecoder, formats::WavReader};

/// Seconds of a file that are listened to.
const LONGEST: usize = 600;
/// Samples of quiet after the signal: a twentieth of a second, which a resampler may hold back.
const TAIL: usize = RATE as usize / 20;

/// 16-bit samples at a rate in [`RATES`].
pub fn write(packet: &Packet, speed: Speed, sample_rate: u32, channels: u16) -> Result<Vec<u8>> {
    let mut signal = Modem::new().chirp(packet, speed)?;
    signal.resize(signal.len() + if sample_rate == RATE { 0 } else { TAIL }, 0.0);
    let (mut bytes, spec) = (
        Cursor::new(Vec::new()),
        WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int },
    );
    let written = WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
        let samples = Resampler::new(RATE, sample_rate).feed(&signal).into_iter();
        let mut samples = samples
            .flat_map(|sample| std::iter::repeat_n((sample * 32_767.0) as i16, channels.into()));
        samples.try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.map(|()| with_mark(bytes.into_inner())).map_err(Diagnostic::new)
}

/// Adds a last chunk, which players pass over, by which the game knows its own sound.
fn with_mark(mut file: Vec<u8>) -> Vec<u8> {
    file.extend(b"JUNK");
    file.extend((MARK_BYTES as u32).to_le_bytes());
    let length_after_header = (file.len() + MARK_BYTES - 8) as u32;
    file[4..8].copy_from_slice(&length_after_header.to_le_bytes());
    marked(file)
}

/// Every packet in a recording, of which there is at least one.
pub fn read(file: impl Read + Send + Sync) -> Result<Vec<Packet>, String> {
    let unreadable =
        |cause: &dyn Display| format!("this is not a WAV file that can be read: {cause}");
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(file)), Default::default());
    let mut reader =
        WavReader::try_new(stream, Default::default()).map_err(|error| unreadable(&error))?;
    let format = reader.tracks().first().and_then(|track| track.codec_params.as_ref()?.audio());
    let format = format.ok_or_else(|| unreadable(&"it has no sound"))?;
    let mut decoder =
        PcmDecoder::try_new(format, &Default::default()).map_err(|error| unreadable(&error))?;
    let rate = format.sample_rate.unwrap_or_default();
    if !RATES.contains(&rate) {
        return Err(format!(
            "its sample rate is {rate}, but must be from {} to {}",
            RATES.start(),
            RATES.end()
        ));
    }
    let (mut modem, mut resampler, mut packets) =
        (Modem::new(), Resampler::new(rate, RATE), Vec::new());
    let (mut block, mut heard) = (Vec::new(), 0);
    // A file that is cut short, or was streamed with too great a length, is heard as far as it goes.
    while let Ok(Some(packet)) = reader.next_packet()
        && let Ok(sound) = decoder.decode(&packet)
    {
        heard += sound.frames();
        if heard > LONGEST * rate as usize {
            return Err(format!("it is longer than the limit of {} minutes", LONGEST / 60));
        }
        sound.copy_to_vec_interleaved::<f32>(&mut block);
        packets.extend(modem.hear(&resampler.feed(&mixed(&block, sound.num_planes().max(1)))));
    }
    packets.extend(modem.hear(&resampler.feed(&vec![0.0; rate as usize])));
    match modem.progress() {
        _ if !packets.is_empty() => Ok(packets),
        Some((have, of)) => {
            Err(format!("only {have} of a message's {of} parts can be heard in it"))
        }
        None => Err("no message can be heard in it".to_owned()),
    }
}

/// Interleaved channels as one.
pub(super) fn mixed(samples: &[f32], channels: usize) -> Vec<f32> {
    let mean = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
    samples
        .chunks(channels)
        .map(mean)
        .map(|sample| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 })
        .collect()
}
