//! The modem's signal as a WAV file.

use super::modem::{Modem, RATE, RATES, Resampler, Speed, mix_to_mono};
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

/// A recording may last this many seconds.
const LONGEST: usize = 600;
/// Samples of quiet after the signal: a twentieth of a second, which a resampler may hold back.
const TAIL: usize = RATE as usize / 20;

/// Makes a file of 16-bit samples. `sample_rate` must be in [`RATES`].
pub fn write(packet: &Packet, speed: Speed, sample_rate: u32, channels: u16) -> Result<Vec<u8>> {
    let mut signal = Modem::new().chirp(packet, speed)?;
    if sample_rate != RATE {
        signal.resize(signal.len() + TAIL, 0.0);
    }
    let samples = Resampler::new(RATE, sample_rate).feed(&signal);
    let spec =
        WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let file = encode(&samples, spec).map_err(Diagnostic::new)?;
    Ok(with_mark(file))
}

/// Every channel gets the same samples.
fn encode(samples: &[f32], spec: WavSpec) -> hound::Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    for sample in samples {
        for _ in 0..spec.channels {
            writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
    }
    writer.finalize()?;
    Ok(file.into_inner())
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
    let mut modem = Modem::new();
    let mut resampler = Resampler::new(rate, RATE);
    let mut packets = Vec::new();
    let mut interleaved = Vec::new();
    let mut frames_read = 0;
    // A file that is cut short, or was streamed with too great a length, is heard as far as it goes.
    while let Ok(Some(packet)) = reader.next_packet()
        && let Ok(sound) = decoder.decode(&packet)
    {
        frames_read += sound.frames();
        if frames_read > LONGEST * rate as usize {
            return Err(format!("it is longer than the limit of {} minutes", LONGEST / 60));
        }
        sound.copy_to_vec_interleaved::<f32>(&mut interleaved);
        let samples = mix_to_mono(&interleaved, sound.num_planes().max(1));
        packets.extend(modem.hear(&resampler.feed(&samples)));
    }
    let second_of_quiet = vec![0.0; rate as usize];
    packets.extend(modem.hear(&resampler.feed(&second_of_quiet)));
    if !packets.is_empty() {
        return Ok(packets);
    }
    match modem.progress() {
        Some((have, of)) => {
            Err(format!("only {have} of a message's {of} parts can be heard in it"))
        }
        None => Err("no message can be heard in it".to_owned()),
    }
}
