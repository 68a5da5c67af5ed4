//! A simulated room between a speaker and a microphone, for tests and the benchmark.

use super::modem::{Modem, RATE, Resampler, Speed};
use super::packet::Packet;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// What befalls the signal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// The noise is white, with the same power as the signal.
    pub noise: bool,
    /// Reflections die away by 60 dB in 0.3 s, with the same power in all as the direct sound.
    pub echo: bool,
    /// The signal is played at 44.1 kHz and heard at 48, by a clock that is up to 50 parts in a million out.
    pub other_rate: bool,
    /// Up to two seconds of silence come before the signal, and as much after it.
    pub silence: bool,
}

impl Room {
    /// Each trouble comes alone, and then all come at once.
    pub const EACH: [(&str, Self); 5] = [
        ("noise", Self { noise: true, echo: false, other_rate: false, silence: false }),
        ("echo", Self { noise: false, echo: true, other_rate: false, silence: false }),
        ("other rate", Self { noise: false, echo: false, other_rate: true, silence: false }),
        ("silence", Self { noise: false, echo: false, other_rate: false, silence: true }),
        ("all together", Self { noise: true, echo: true, other_rate: true, silence: true }),
    ];

    /// Sends so many packets of random bytes, each as long as a message with three `sail_to` orders
    /// can be. Gives how many arrived, and how many arrived wrong.
    pub fn trial(self, count: u64, sturdy: bool) -> (usize, usize) {
        let speed = if sturdy { Speed::Sturdy } else { Speed::Quick };
        let mut arrived = 0;
        let mut wrong = 0;
        for seed in 0..count {
            let mut random = Pcg32::seed_from_u64(seed);
            let packet = Packet::new((0..69).map(|_| random.random()).collect());
            let signal = Modem::new().chirp(&packet, speed).expect("the packet is short");
            let heard = Modem::new().hear(&self.carry(signal, &mut random));
            arrived += usize::from(heard.contains(&packet));
            wrong += heard.iter().filter(|other| **other != packet).count();
        }
        (arrived, wrong)
    }

    fn carry(self, mut signal: Vec<f32>, random: &mut Pcg32) -> Vec<f32> {
        let length = signal.len();
        let second = RATE as usize;
        // A microphone goes on after the last tone.
        signal.resize(length + second * 3 / 4, 0.0);
        if self.echo {
            signal = reverberate(&signal, random);
        }
        let energy: f32 = signal[..length].iter().map(|sample| sample * sample).sum();
        let loudness = (energy / length as f32).sqrt();
        if self.silence {
            let quiet = vec![0.0; random.random_range(1..2 * second)];
            signal = [&quiet[..], &signal, &quiet].concat();
        }
        if self.other_rate {
            let played = Resampler::new(RATE, 44_100).feed(&signal);
            signal = Resampler::new(random.random_range(44_098..=44_102), RATE).feed(&played);
        }
        let hiss = if self.noise { loudness * 3.0_f32.sqrt() } else { 0.0 };
        signal
            .into_iter()
            .map(|sample| 0.3 * (sample + hiss * random.random_range(-1.0..1.0)))
            .collect()
    }
}

fn reverberate(signal: &[f32], random: &mut Pcg32) -> Vec<f32> {
    let reflection = |_| {
        let seconds: f32 = random.random_range(0.003..0.3);
        let delay = (seconds * RATE as f32) as usize;
        let gain = random.random_range(-1.0..1.0) * 10.0_f32.powf(-3.0 * seconds / 0.3);
        (delay, gain)
    };
    let reflections: Vec<_> = (0..200).map(reflection).collect();
    let strength = reflections.iter().map(|(_, gain)| gain * gain).sum::<f32>().sqrt();
    let mut heard = signal.to_vec();
    for (delay, gain) in reflections {
        for (sum, sample) in heard[delay..].iter_mut().zip(signal) {
            *sum += sample * gain / strength;
        }
    }
    heard
}
