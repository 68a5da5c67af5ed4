//! The modem's signal as a WAV file.

use super::modem::{Modem, RATE, RATES, Resampler, Speed};
use super::packet::Packet;
use crate::text::{Diagnostic, Result};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use std::io::{Cursor, Read};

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
    written.map(|()| bytes.into_inner()).map_err(Diagnostic::new)
}

/// Every packet in a recording, of which there is at least one.
pub fn read(file: impl Read) -> Result<Vec<Packet>, String> {
    let mut reader = WavReader::new(file)
        .map_err(|error| format!("this is not a WAV file that can be read: {error}"))?;
    let WavSpec { channels, sample_rate, bits_per_sample, sample_format } = reader.spec();
    if !RATES.contains(&sample_rate) {
        return Err(format!(
            "its sample rate is {sample_rate}, but must be from {} to {}",
            RATES.start(),
            RATES.end()
        ));
    }
    let (channels, scale) = (usize::from(channels), 0.5_f32.powi(i32::from(bits_per_sample) - 1));
    if reader.duration() as usize > LONGEST * sample_rate as usize && reader.len() < u32::MAX / 8 {
        return Err(format!("it is longer than the limit of {} minutes", LONGEST / 60));
    }
    // A file that is cut short, or was streamed with no true length, is heard as far as it goes.
    let samples: Box<dyn Iterator<Item = f32>> = match sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>().map_while(Result::ok)),
        SampleFormat::Int => Box::new(
            reader.samples::<i32>().map_while(Result::ok).map(|sample| sample as f32 * scale),
        ),
    };
    let samples = samples.take(LONGEST * sample_rate as usize * channels.min(8));
    let mut samples =
        samples.chain(std::iter::repeat_n(0.0, sample_rate as usize * channels.min(8)));
    let (mut modem, mut resampler, mut packets) =
        (Modem::new(), Resampler::new(sample_rate, RATE), Vec::new());
    loop {
        let block: Vec<_> = samples.by_ref().take(4096 * channels).collect();
        if block.is_empty() {
            break;
        }
        packets.extend(modem.hear(&resampler.feed(&mixed(&block, channels))));
    }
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
