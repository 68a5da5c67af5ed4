//! Every sound in the game, made from noise and sines.

use super::cue::Cue;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// There are this many samples in a second.
pub const RATE: u32 = 48_000;

/// A mast meets the water this many seconds after it cracks.
const MAST_LANDS: f32 = 0.85;

/// Makes the samples of a cue. In each wave, `t` is the seconds since it began.
pub fn cue(cue: Cue) -> Vec<f32> {
    let [mut low, mut high] = [1, 2].map(Noise::new);
    match cue {
        Cue::Click => render(0.07, 0.35, |t| ring(t, 1150.0, 0.008) + ring(t, 430.0, 0.014)),
        Cue::Bell => render(1.6, 0.5, |t| bell(t, 740.0)),
        Cue::Victory => render(3.2, 0.8, |t| peal(t, &[392.0, 494.0, 587.0, 784.0], 0.2)),
        Cue::Defeat => render(3.6, 0.7, |t| peal(t, &[294.0, 277.0, 220.0], 0.5)),
        Cue::Gun => render(1.5, 0.9, |t| {
            let report = low.below(120.0 + 2600.0 * decay(t, 0.035))
                * (decay(t, 0.09) + 0.3 * decay(t, 0.45));
            (5.0 * report + thump(t, 48.0, 0.13)).tanh()
        }),
        Cue::Blast => render(2.8, 1.0, |t| {
            let roar = low.below(90.0 + 1800.0 * decay(t, 0.12)) * decay(t, 0.6);
            let debris = 0.5 * high.cracks(90.0, 2200.0) * decay(t, 0.5);
            (9.0 * roar + thump(t, 34.0, 0.35) + debris).tanh()
        }),
        Cue::ChainShot => render(1.2, 0.8, |t| {
            let whirr = high.around(900.0 - 400.0 * t, 0.15) * (0.6 + 0.4 * (TAU * 17.0 * t).sin());
            let report = 3.0 * low.below(1500.0) * decay(t, 0.06);
            (thump(t, 55.0, 0.1) + report + whirr * decay(t, 0.4)).tanh()
        }),
        Cue::GrapeShot => render(0.9, 0.8, |t| {
            let report = 2.0 * low.below(4200.0) * decay(t, 0.07);
            let rattle = high.cracks(600.0, 3000.0) * decay(t, 0.2);
            (thump(t, 70.0, 0.07) + report + rattle).tanh()
        }),
        Cue::Mortar => render(2.2, 1.0, |t| {
            let whistle =
                0.1 * (TAU * (1300.0 - 130.0 * t) * t).sin() * (t * 3.0).min(1.0) * decay(t, 0.9);
            (2.0 * thump(t, 38.0, 0.2) + 6.0 * low.below(260.0) * decay(t, 0.25)).tanh() + whistle
        }),
        Cue::Cable => render(1.4, 0.7, |t| {
            // Each link of the cable rings anew, and they run out ever more slowly.
            let link = (t * (26.0 - 6.0 * t)).fract() / 26.0;
            (ring(link, 1250.0, 0.006) + 0.7 * ring(link, 480.0, 0.01) + low.below(300.0))
                * decay(t, 0.6)
        }),
        Cue::Grapnel => render(0.5, 0.7, |t| {
            ring(t, 1480.0, 0.04) + 0.6 * ring(t, 2310.0, 0.03) + thump(t, 110.0, 0.07)
        }),
        Cue::Steel => render(0.45, 0.5, |t| {
            [2350.0, 3170.0, 4420.0].map(|hertz| ring(t, hertz, 0.08)).iter().sum::<f32>()
                + 2.0 * low.around(520.0, 0.5) * decay(t, 0.2)
        }),
        Cue::Cheer => {
            let mut crowd = Crowd::new();
            render(2.2, 0.7, |t| {
                // A short "hu" comes first, and then a long "zah" that rises and falls.
                let short = swell(t, 0.0, 0.3);
                let long = swell((t - 0.3).max(0.0).sqrt(), 0.0, 1.38);
                crowd.shout(t, 0.9 + 0.4 * long, 480.0 + 280.0 * long) * (0.6 * short + long)
            })
        }
        Cue::Shouts => {
            let mut crowd = Crowd::new();
            render(0.9, 0.6, |t| crowd.shout(t, 1.1 - 0.3 * t, 620.0) * swell(t, 0.0, 0.9))
        }
        Cue::Tear => render(0.6, 0.7, |t| {
            // The threads part ever faster as the rent runs.
            let threads = low.cracks(250.0 + 2500.0 * t, 1500.0 + 2600.0 * t);
            (threads + 0.5 * high.around(3200.0, 1.0)) * swell(t.sqrt(), 0.0, 0.77)
        }),
        Cue::Patter => render(0.4, 0.7, |t| {
            (3.0 * low.cracks(110.0, 520.0) + high.cracks(160.0, 2400.0)) * decay(t, 0.16)
        }),
        Cue::Scrape => render(1.5, 0.9, |t| {
            let shingle = high.cracks(900.0 * decay(t, 0.5), 800.0) + 6.0 * low.below(170.0);
            thump(t, 45.0, 0.12) + shingle * decay(t, 0.5)
        }),
        Cue::MastFall => {
            let mut timber = Timber::default();
            render(1.9, 0.9, |t| {
                let crack = 2.0 * high.cracks(500.0, 1500.0) * decay(t, 0.07);
                let creak = timber.creak(35.0 + 110.0 * t, 420.0) * swell(t, 0.05, MAST_LANDS);
                let down = (t - MAST_LANDS).max(0.0);
                let spray = low.around(900.0 + 1500.0 * decay(down, 0.2), 1.2) * decay(down, 0.25);
                crack + creak + thump(down, 58.0, 0.12) + 2.5 * spray * (down * 60.0).min(1.0)
            })
        }
        Cue::BreakUp => {
            let [mut keel, mut frames] = [Timber::default(), Timber::default()];
            render(3.4, 0.9, |t| {
                let groan = keel.creak(62.0 - 14.0 * t + 7.0 * (5.0 * t).sin(), 190.0 - 25.0 * t)
                    + 0.5 * frames.creak(95.0 + 35.0 * (3.1 * t).sin(), 470.0 - 60.0 * t);
                let planks = high.cracks(28.0, 1100.0) * swell(t, 0.0, 2.4);
                // The sea closes over her as the timbers fall silent.
                let gurgle = 1.0 + 0.6 * (TAU * (9.0 - t) * t).sin();
                let sea = low.below(1100.0 - 250.0 * t) * gurgle * swell(t, 1.4, 3.4);
                groan * swell(t, 0.1, 2.8) + planks + 2.5 * sea
            })
        }
        Cue::Splash => render(0.7, 0.7, |t| {
            let spray = high.around(1300.0 + 2200.0 * decay(t, 0.12), 1.2)
                * (t * 60.0).min(1.0)
                * decay(t, 0.14);
            spray + 0.2 * (TAU * (260.0 + 2400.0 * t) * t).sin() * decay(t, 0.03)
        }),
        Cue::Splinter => render(0.45, 0.8, |t| {
            ring(t, 165.0, 0.045)
                + 0.6 * ring(t, 390.0, 0.025)
                + high.cracks(400.0, 1900.0) * decay(t, 0.08)
        }),
        Cue::Crunch => render(1.1, 0.9, |t| {
            let groan = low.cracks(70.0, 210.0 - 60.0 * t) * 4.0;
            thump(t, 62.0, 0.1) + (groan + 0.5 * high.cracks(120.0, 1200.0)) * decay(t, 0.3)
        }),
    }
}

/// The sea is two trains of swell that seldom break together.
pub fn sea() -> Vec<f32> {
    let [mut deep, mut wash] = [3, 4].map(Noise::new);
    looped(|t| {
        let swell = (0.5 + 0.3 * (TAU * t / 6.0).sin() + 0.2 * (TAU * t / 3.6).sin()).powi(2);
        deep.below(220.0) * (0.6 + swell) + wash.below(600.0 + 1800.0 * swell) * swell * 0.5
    })
}

pub fn wind() -> Vec<f32> {
    let [mut body, mut whistle] = [5, 6].map(Noise::new);
    looped(|t| {
        let gust = 0.55 + 0.3 * (TAU * t / 9.0).sin() + 0.15 * (TAU * t / 2.25).sin();
        (body.around(280.0 + 260.0 * gust, 0.5) + 0.1 * whistle.around(700.0 + 500.0 * gust, 0.04))
            * gust
    })
}

/// Samples a wave by time, fades its end, and scales its loudest sample to `peak`.
fn render(seconds: f32, peak: f32, mut wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * RATE as f32) as u32).map(|index| index as f32 / RATE as f32);
    let samples: Vec<_> = times.map(|t| wave(t) * ((1.0 - t / seconds) * 40.0).min(1.0)).collect();
    let loudest = samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    samples.into_iter().map(|sample| sample / loudest * peak).collect()
}

/// Renders eighteen seconds whose end runs on into their start.
fn looped(wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let mut samples = render(20.0, 0.6, wave);
    let tail = samples.split_off(18 * RATE as usize);
    for (index, (sample, late)) in samples.iter_mut().zip(tail).take(RATE as usize).enumerate() {
        let share = index as f32 / RATE as f32;
        *sample = *sample * share.sqrt() + late * (1.0 - share).sqrt();
    }
    samples
}

/// Falls from 1, to about a third after so many seconds.
fn decay(t: f32, seconds: f32) -> f32 {
    (-t / seconds).exp()
}

/// Rises from 0 to 1 and falls back between two times, and is 0 outside them.
fn swell(t: f32, from: f32, to: f32) -> f32 {
    (((t - from) / (to - from)).clamp(0.0, 1.0) * TAU / 2.0).sin().max(0.0)
}

/// A pure tone that dies away.
fn ring(t: f32, hertz: f32, seconds: f32) -> f32 {
    (TAU * hertz * t).sin() * decay(t, seconds)
}

/// A tone that drops to its pitch from three times as high.
fn thump(t: f32, hertz: f32, seconds: f32) -> f32 {
    (TAU * hertz * (t + 0.06 * (1.0 - decay(t, 0.03)))).sin() * decay(t, seconds)
}

/// A bell's partials are not whole multiples, and the high ones die first.
fn bell(t: f32, hertz: f32) -> f32 {
    let partial = |ratio: f32| ring(t, hertz * ratio, 0.5 / ratio) / ratio;
    [1.0, 1.006, 2.0, 2.41, 3.0, 4.17].into_iter().map(partial).sum()
}

/// Bells that are struck one after another, `gap` seconds apart.
fn peal(t: f32, notes: &[f32], gap: f32) -> f32 {
    let mut sum = 0.0;
    for (index, &hertz) in notes.iter().enumerate() {
        let since_struck = t - gap * index as f32;
        if since_struck > 0.0 {
            // Slowing time makes the bell ring longer, and its pitch is raised to make up for that.
            sum += bell(since_struck * 0.7, hertz / 0.7);
        }
    }
    sum
}

/// White noise through a state-variable filter whose pitch may change from sample to sample.
struct Noise {
    random: Pcg32,
    low: f32,
    band: f32,
}

impl Noise {
    fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), low: 0.0, band: 0.0 }
    }

    /// Gives the next sample of noise below a pitch.
    fn below(&mut self, hertz: f32) -> f32 {
        self.around(hertz, 1.3);
        self.low
    }

    /// Gives the next sample of noise round a pitch. The less `damping`, the nearer it is to a
    /// whistle.
    fn around(&mut self, hertz: f32, damping: f32) -> f32 {
        let input = self.random.random_range(-1.0..1.0);
        self.filter(input, hertz, damping)
    }

    /// Gives the next sample of `rate` snaps a second, each ringing at about this pitch.
    fn cracks(&mut self, rate: f32, hertz: f32) -> f32 {
        let snaps = self.random.random::<f32>() < rate / RATE as f32;
        let input = if snaps { self.random.random_range(-6.0..6.0) } else { 0.0 };
        self.filter(input, hertz, 0.2)
    }

    fn filter(&mut self, input: f32, hertz: f32, damping: f32) -> f32 {
        let step = TAU * hertz / RATE as f32;
        self.low += step * self.band;
        self.band += step * (input - self.low - damping * self.band);
        self.band
    }
}

/// Wood under strain, which sticks and slips.
struct Timber {
    body: Noise,
    /// It slips when this reaches 1.
    strain: f32,
}

impl Default for Timber {
    fn default() -> Self {
        Self { body: Noise::new(7), strain: 0.0 }
    }
}

impl Timber {
    /// Gives the next sample of about `rate` slips a second, each ringing at this pitch.
    fn creak(&mut self, rate: f32, hertz: f32) -> f32 {
        self.strain += rate / RATE as f32;
        let mut slip = 0.0;
        if self.strain >= 1.0 {
            self.strain = self.body.random.random_range(-0.12..0.12);
            slip = RATE as f32 / (TAU * hertz);
        }
        self.body.filter(slip, hertz, 0.12)
    }
}

/// Men who shout one vowel, each at his own pitch.
struct Crowd {
    /// How far each voice is through one beat, from 0 to 1.
    phases: [f32; 12],
    /// The two resonances of a mouth, which make the vowel.
    mouth: [Noise; 2],
}

impl Crowd {
    fn new() -> Self {
        Self { phases: [0.0; 12], mouth: [8, 9].map(Noise::new) }
    }

    /// Gives the next sample. `pitch` scales every voice, and `vowel` is the lower resonance in
    /// hertz: about 450 for "u", and 750 for "ah".
    fn shout(&mut self, t: f32, pitch: f32, vowel: f32) -> f32 {
        let [throat, lips] = &mut self.mouth;
        let mut voices = throat.random.random_range(-3.0..3.0);
        for (man, phase) in (0_u8..).map(f32::from).zip(&mut self.phases) {
            let waver = 1.0 + 0.05 * ((4.0 + 1.3 * man) * t + man).sin();
            *phase = (*phase + (150.0 + 11.3 * man) * pitch * waver / RATE as f32).fract();
            voices += *phase - 0.5;
        }
        throat.filter(voices, vowel, 0.25) + 0.6 * lips.filter(voices, 1.6 * vowel, 0.2)
    }
}
