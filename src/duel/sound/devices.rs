//! The default speaker and microphone.

use crate::duel::modem::{RATE, RATES, Resampler, mix_to_mono};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, Sample, SampleFormat, SizedSample};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, nz};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

/// Samples of each channel that a device takes or gives at one time: a fifth of a second or so. The
/// usual buffer holds a quarter of that, which a busy computer overruns, and a chirp with gaps in it
/// cannot be read. Left to itself, a sound server may deliver a microphone's sound two seconds late.
const BUFFER: u32 = 8192;
/// Samples of quiet before and after a chirp. A device may swallow its first moment while it wakes,
/// and its last when it is closed.
const QUIET: usize = RATE as usize * 2 / 5;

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

/// Opens the default output, which calls `on_loss` if it goes.
pub fn open_output(on_loss: impl Fn() + Clone + Send + 'static) -> Option<MixerDeviceSink> {
    hush_alsa();
    let on_error = move |error| {
        if !is_harmless(&error) {
            on_loss();
        }
    };
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let mut sink = builder.with_error_callback(on_error).open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}

/// Opens the default output with a buffer of [`BUFFER`] samples, if it allows one so long.
fn open_buffered_output() -> Option<MixerDeviceSink> {
    hush_alsa();
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let builder = builder.with_buffer_size(BufferSize::Fixed(BUFFER));
    let mut sink = builder.with_error_callback(|_| ()).open_stream().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}

/// The speaker plays one signal, and falls silent when it is dropped.
pub struct Speaker {
    player: Player,
    _sink: MixerDeviceSink,
    /// The signal counts as played by this time, in case the device goes and never finishes it.
    deadline: Instant,
}

impl Speaker {
    pub fn play(signal: Vec<f32>) -> Result<Self, String> {
        let sink = open_buffered_output().or_else(|| open_output(|| ()));
        let sink = sink.ok_or("there is no speaker")?;
        let rate = sink.config().sample_rate();
        if !RATES.contains(&rate.get()) {
            return Err("the speaker's sample rate is too low".to_owned());
        }
        let quiet = vec![0.0; QUIET];
        let padded = [&quiet[..], &signal, &quiet].concat();
        let mut samples = Resampler::new(RATE, rate.get()).feed(&padded);
        // When the player is empty, the device still has two buffers to play.
        samples.resize(samples.len() + 2 * BUFFER as usize, 0.0);
        let seconds = samples.len() as u64 / u64::from(rate.get());
        let deadline = Instant::now() + Duration::from_secs(seconds + 5);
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

/// The microphone records for as long as it lives.
pub struct Microphone {
    _stream: cpal::Stream,
    chunks: Receiver<Captured>,
    resampler: Resampler,
}

impl Microphone {
    pub fn open() -> Result<Self, String> {
        hush_alsa();
        let missing = "there is no microphone";
        let device = cpal::default_host().default_input_device().ok_or(missing)?;
        let config = device.default_input_config().map_err(|_| missing)?;
        if !RATES.contains(&config.sample_rate()) {
            return Err("the microphone's sample rate is too low".to_owned());
        }
        let (sender, chunks) = mpsc::sync_channel(4096);
        let record = match config.sample_format() {
            SampleFormat::I16 => record::<i16>,
            SampleFormat::I32 => record::<i32>,
            _ => record::<f32>,
        };
        let buffered =
            cpal::StreamConfig { buffer_size: BufferSize::Fixed(BUFFER), ..config.config() };
        let stream = record(&device, buffered, sender.clone())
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
    let channels = usize::from(config.channels);
    let error_sender = sender.clone();
    let on_data = move |samples: &[T], _: &_| {
        let samples: Vec<_> = samples.iter().map(|&sample| f32::from_sample(sample)).collect();
        let _ = sender.try_send(Ok(mix_to_mono(&samples, channels)));
    };
    let on_error = move |error| {
        if !is_harmless(&error) {
            let _ = error_sender.try_send(Err("the microphone has gone".to_owned()));
        }
    };
    let stream =
        device.build_input_stream(config, on_data, on_error, Some(Duration::from_secs(5)))?;
    stream.play()?;
    Ok(stream)
}
