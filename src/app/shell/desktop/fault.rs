//! Tells the player why the game has stopped by itself, and writes a report of it.

use super::graphics_api;
use crate::files;
use crate::record::GuardedFile;
use crate::text::{Diagnostic, Result};
use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Something that went wrong, in any thread.
enum Fault {
    /// This holds the panic's message, its place and the calls that led to it.
    Panic(String),
    /// This holds what the graphics driver said.
    GraphicsLost(String),
}

/// Gathers faults from the moment that it is started. Its clones share what they gather.
#[derive(Clone, Default)]
pub struct FaultWatch {
    faults: Arc<Mutex<Vec<Fault>>>,
    adapter: Arc<OnceLock<wgpu::AdapterInfo>>,
}

/// Gives nothing if the work panics.
pub fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Lets a test of the real window cause a fault with the Pause key.
#[cfg(feature = "internals")]
pub fn cause_if_asked(event: &ggez::winit::event::WindowEvent, device: &wgpu::Device) {
    use ggez::winit::event::WindowEvent::KeyboardInput;
    use ggez::winit::keyboard::NamedKey;
    if matches!(event, KeyboardInput { event, .. } if event.logical_key == NamedKey::Pause) {
        match std::env::var("DEAD_RECKONING_FAULT").as_deref() {
            Ok("panic") => panic!("a test has asked for this"),
            Ok("graphics") => device.destroy(),
            _ => {}
        }
    }
}

impl FaultWatch {
    pub fn start() -> Self {
        let watch = Self::default();
        let hook = watch.clone();
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            print(panic);
            let story = format!("{panic}\n{}", Backtrace::force_capture());
            hook.faults().push(Fault::Panic(story));
        }));
        watch
    }

    fn faults(&self) -> MutexGuard<'_, Vec<Fault>> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn watch_device(&self, device: &wgpu::Device) {
        self.adapter.get_or_init(|| device.adapter_info());
        let watch = self.clone();
        device.set_device_lost_callback(move |reason, message| {
            watch.note_lost_graphics(format!("{reason:?} {message}"));
        });
    }

    pub fn note_lost_graphics(&self, cause: impl ToString) {
        self.faults().push(Fault::GraphicsLost(cause.to_string()));
    }

    pub fn has_lost_graphics(&self) -> bool {
        self.faults().iter().any(|fault| matches!(fault, Fault::GraphicsLost(_)))
    }

    /// Writes the report, and words what has happened. `saved_in` is the file that holds the match.
    pub fn explain(&self, saved_in: Option<&Path>) -> Diagnostic {
        let mut sentences = Vec::new();
        if self.has_lost_graphics() {
            sentences.push(format!(
                "The game has stopped, because the graphics driver no longer answers. If that \
                 happens again, {}.",
                graphics_api::DRIVER_ADVICE
            ));
        } else {
            sentences.push("The game has stopped, because of a fault of its own.".to_owned());
        }
        if let Some(path) = saved_in {
            sentences.push(format!(
                "Your match is saved up to its last turn, in {}. Start the game again, and choose \
                 Continue.",
                path.display()
            ));
        }
        sentences.push(match self.write_report() {
            Ok(path) => format!("A report for the game's makers is in {}.", path.display()),
            Err(error) => format!("No report could be written: {error}"),
        });
        Diagnostic::new(sentences.join(" "))
    }

    fn write_report(&self) -> Result<PathBuf> {
        let folder = files::user_folder()
            .ok_or_else(|| Diagnostic::new("this user has no home folder"))?
            .join("faults");
        files::make_folder(&folder);
        let path = folder.join(format!("{}.txt", files::fresh_stem()));
        GuardedFile::claim(&path)?.write(self.report().as_bytes())?;
        Ok(path)
    }

    fn report(&self) -> String {
        use std::env::consts::{ARCH, OS};
        let mut parts =
            vec![format!("Dead Reckoning {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION"))];
        if let Some(adapter) = self.adapter.get() {
            let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = adapter;
            parts.push(format!("Drawn by {name}, with {backend}, {driver} {driver_info}"));
        }
        for fault in self.faults().iter() {
            parts.push(match fault {
                Fault::Panic(story) => format!("The game {story}"),
                Fault::GraphicsLost(cause) => format!("The graphics were lost: {cause}"),
            });
        }
        parts.join("\n\n") + "\n"
    }
}
