//! The default speaker and microphone.

use crate::duel::modem::{RATE, RATES, Resampler};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, Sample, SampleFormat, SizedSample};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, nz};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

/// Keeps this thread's search for a device from filling the terminal with ALSA's complaints.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// Whether a stream goes on after this error.
fn is_harmless(error: &cpal::Error) -> bool {
    use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
    matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun)
}

/// The default output, which calls `on_loss` if it goes.
pub fn open_output(on_loss: impl Fn() + Clone + Send + 'static) -> Option<MixerDeviceSink> {
    hush_alsa();
    let on_error = move |error| _ = (!is_harmless(&error)).then(&on_loss);
    let mut sink = DeviceSinkBuilder::from_default_device()
        .ok()?
        .with_error_callback(on_error)
        .open_sink_or_fallback()
        .ok()?;
    sink.log_on_drop(false);
    Some(sink)
}

pub struct Speaker {
    player: Player,
    _sink: MixerDeviceSink,
    /// In case the device goes, and never finishes.
    deadline: Instant,
}

impl Speaker {
    pub fn play(signal: Vec<f32>) -> Result<Self, String> {
        let sink = open_output(|| ()).ok_or("there is no speaker")?;
        let rate = Some(sink.config().sample_rate()).filter(|rate| RATES.contains(&rate.get()));
        let rate = rate.ok_or("the speaker's sample rate is too low")?;
        // A device may swallow its first moment while it wakes, and its last when it is closed.
        let quiet = vec![0.0; RATE as usize * 2 / 5];
        let samples =
            Resampler::new(RATE, rate.get()).feed(&[&quiet[..], &signal, &quiet].concat());
        let deadline =
            Instant::now() + Duration::from_secs(5 + samples.len() as u64 / u64::from(rate.get()));
        let player = Player::connect_new(sink.mixer());
        player.append(rodio::buffer::SamplesBuffer::new(nz!(1), rate, samples));
        Ok(Self { player, _sink: sink, deadline })
    }

    pub fn is_done(&self) -> bool {
        self.player.empty() || Instant::now() > self.deadline
    }
}

/// Samples of one channel, or what went wrong.
type Captured = Result<Vec<f32>, String>;

/// It records for as long as it lives.
pub struct Microphone {
    _stream: cpal::Stream,
    chunks: Receiver<Captured>,
    resampler: Resampler,
}

impl Microphone {
    pub fn open() -> Result<Self, String> {
        hush_alsa();
        let device = cpal::default_host().default_input_device();
        let (device, config) = device
            .and_then(|device| device.default_input_config().ok().map(|config| (device, config)))
            .ok_or("there is no microphone")?;
        if !RATES.contains(&config.sample_rate()) {
            return Err("the microphone's sample rate is too low".to_owned());
        }
        let (sender, chunks) = mpsc::sync_channel(4096);
        let record = match config.sample_format() {
            SampleFormat::I16 => record::<i16>,
            SampleFormat::I32 => record::<i32>,
            _ => record::<f32>,
        };
        // Left to itself, a sound server may deliver two seconds at a time.
        let prompt =
            cpal::StreamConfig { buffer_size: cpal::BufferSize::Fixed(2048), ..config.config() };
        let stream = record(&device, prompt, sender.clone())
            .or_else(|_| record(&device, config.config(), sender));
        let stream = stream.map_err(|error| format!("the microphone cannot be opened: {error}"))?;
        Ok(Self { _stream: stream, chunks, resampler: Resampler::new(config.sample_rate(), RATE) })
    }

    /// What has been heard since the last call, at the modem's rate.
    pub fn take(&mut self) -> Result<Vec<f32>, String> {
        let chunks = self.chunks.try_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(self.resampler.feed(&chunks.concat()))
    }
}

fn record<T: SizedSample>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    sender: SyncSender<Captured>,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let (channels, alarm) = (usize::from(config.channels), sender.clone());
    let on_data = move |samples: &[T], _: &_| {
        let samples: Vec<_> = samples.iter().map(|&sample| f32::from_sample(sample)).collect();
        let _ = sender.try_send(Ok(crate::duel::wav::mixed(&samples, channels)));
    };
    let on_error = move |error| {
        _ = (!is_harmless(&error))
            .then(|| alarm.try_send(Err("the microphone has gone".to_owned())))
    };
    let stream =
        device.build_input_stream(config, on_data, on_error, Some(Duration::from_secs(5)))?;
    stream.play().map(|()| stream)
}
