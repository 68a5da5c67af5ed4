//! The browser's shell. `web/page.js` hands it the page's events, and asks it for each frame.

mod canvas;
mod events;
mod host;

use super::frames::Frames;
use super::probe;
use crate::app::context::AppContext;
use crate::app::pointer_kind::PointerKind;
use crate::app::router::Router;
use crate::app::screen::Destination;
use crate::app::theme;
use crate::{files, import, record};
use canvas::Canvas;
use egui::RawInput;
use events::{Arrival, PageEvent, PageInput, Translator};
use serde::Deserialize;
use std::path::PathBuf;
use wasm_bindgen::prelude::*;
use web_time::{Duration, Instant};

/// A phone has more pixels to a point than the eye can tell apart, or its graphics fill in time.
const FINEST_SCALE: f32 = 2.0;
/// A file of more bytes than this is not looked at to see whether it is a voyage.
const LARGEST_VOYAGE: u64 = 1 << 20;

/// What the page knows as it starts.
#[derive(Deserialize)]
struct Terms {
    /// Where the page is, with no `#`.
    address: String,
    arrival: Arrival,
    has_graphics_card: bool,
    /// Whether the device is mainly worked with fingers.
    is_touched: bool,
    is_probed: bool,
}

#[wasm_bindgen]
pub struct PageShell {
    frames: Frames,
    canvas: Canvas,
    translator: Translator,
    /// The size and scale of the last frame.
    shape: ([f32; 2], f32),
    /// Whether the page filled the screen in the last frame.
    is_full_screen: bool,
    bookmark: Option<PathBuf>,
    /// Whether the address has a link that would begin the next match again, if that had no save yet.
    link_begins_match: bool,
    /// Whether the player has been told of the storage's present trouble.
    has_told_of_storage: bool,
    probed: Option<serde_json::Value>,
}

#[wasm_bindgen]
impl PageShell {
    /// `terms` is JSON.
    pub async fn open(element: web_sys::HtmlCanvasElement, terms: String) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
        let terms: Terms = serde_json::from_str(&terms)?;
        let canvas =
            Canvas::open(element).await.map_err(|error| JsError::new(&error.to_string()))?;
        let egui = egui::Context::default();
        theme::install(&egui);
        if terms.is_probed {
            egui.enable_accesskit();
        }
        if terms.is_touched {
            PointerKind::Finger.set(&egui);
        }
        let mut context = AppContext::open();
        context.page = Some(terms.address);
        context.software = !terms.has_graphics_card;
        // A page may fill the screen only in answer to the player.
        context.settings.full_screen = false;
        let link_begins_match = terms.arrival.begins_match();
        let router = Router::at(destination_of(terms.arrival), &mut context);
        Ok(Self {
            frames: Frames::new(egui, context, router),
            canvas,
            translator: Translator::default(),
            shape: ([0.0; 2], 0.0),
            is_full_screen: false,
            bookmark: None,
            link_begins_match,
            has_told_of_storage: false,
            probed: None,
        })
    }

    /// Runs a frame on a [`PageInput`] in JSON, and gives the milliseconds until the next is due.
    pub fn frame(&mut self, input: &str) -> Result<f64, JsError> {
        let page: PageInput = serde_json::from_str(input)?;
        let is_seen = page.is_seen && page.size.iter().all(|&side| side >= 1.0);
        let finest = if self.frames.context.is_high_quality() { FINEST_SCALE } else { 1.0 };
        let scale = page.scale.min(finest);
        let pixels = page.size.map(|side| (side * scale).round() as u32);
        let zoom = self.frames.fit_to(page.size.into());
        self.follow_screen(&page, scale);
        self.tell_of_storage();
        let input = self.take_input(page, scale, zoom);

        if self.canvas.renderer.is_outdated() {
            self.frames.forget_picture();
        }
        let mut output = self.frames.run(input, is_seen);
        self.probed = probe::report(&output.platform, &self.frames);
        host::carry_out(&output.platform, zoom);
        if output.wants_paste {
            host::paste();
        }
        if self.frames.context.settings.full_screen != self.is_full_screen {
            host::fill_screen(!self.is_full_screen);
            self.frames.context.settings.full_screen = self.is_full_screen;
        }
        self.canvas.renderer.update_textures(&mut output.textures);
        if let Some(drawing) = output.drawing {
            self.canvas.paint(self.frames.picture(drawing, pixels));
        }
        self.frames.finish();
        self.update_bookmark();
        if self.translator.fingers.may_come_to_rest() {
            self.frames.scheduler.wake_within(Duration::from_millis(30));
        }
        let delay = self.frames.scheduler.next_frame.saturating_duration_since(Instant::now());
        Ok(delay.as_secs_f64() * 1000.0)
    }

    /// The page is being closed.
    pub fn leave(&mut self) {
        self.frames.router.leave(&mut self.frames.context);
    }

    /// The text of the present match's record.
    pub fn record(&self) -> Option<String> {
        String::from_utf8(self.frames.router.screen().record()?).ok()
    }

    /// What the last frame showed, as JSON, if the page was opened with `?probe`.
    pub fn probe(&self) -> Option<String> {
        self.probed.as_ref().map(ToString::to_string)
    }
}

impl PageShell {
    fn follow_screen(&mut self, page: &PageInput, scale: f32) {
        self.frames.scheduler.focused = page.is_focused;
        if self.shape != (page.size, scale) {
            self.shape = (page.size, scale);
            self.frames.note_event();
        }
        if self.is_full_screen != page.is_full_screen {
            self.is_full_screen = page.is_full_screen;
            self.frames.context.settings.full_screen = page.is_full_screen;
        }
    }

    fn tell_of_storage(&mut self) {
        let trouble = files::storing_trouble();
        let was_told = std::mem::replace(&mut self.has_told_of_storage, trouble.is_some());
        if let Some(trouble) = trouble.filter(|_| !was_told) {
            self.frames.context.tell(trouble);
        }
    }

    fn take_input(&mut self, page: PageInput, scale: f32, zoom: f32) -> RawInput {
        if !page.events.is_empty() {
            self.frames.note_event();
        }
        let mut events = Vec::new();
        for event in page.events {
            match event {
                PageEvent::Input(event) => events.extend(self.translator.translate(event, zoom)),
                PageEvent::Arrival(arrival) => self.arrive(arrival),
                PageEvent::Files(paths) => self.take_files(&paths),
                PageEvent::Notice(words) => self.frames.context.tell(words),
            }
        }
        events.extend(self.translator.fingers.wait_until(page.time));
        if let Some(kind) = self.translator.pointer.take() {
            kind.set(&self.frames.egui);
        }
        let room = egui::Vec2::from(page.size).max(egui::Vec2::ONE) / zoom;
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, room)),
            max_texture_side: Some(self.canvas.renderer.largest_side() as usize),
            time: Some(page.time),
            focused: page.is_focused,
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }

    fn arrive(&mut self, arrival: Arrival) {
        // The entry is new, and has yet to be told what it holds.
        self.bookmark = None;
        self.link_begins_match = arrival.begins_match();
        match destination_of(arrival) {
            Destination::Link(link) => self.frames.router.follow(&link),
            destination => self.frames.router.go_to(destination),
        }
    }

    fn take_files(&mut self, paths: &[PathBuf]) {
        let Some(likeliest) = import::likeliest_map(paths) else { return };
        // A voyage comes with the records of its battles.
        let is_small = |path: &&PathBuf| files::read_bytes(path, LARGEST_VOYAGE).is_some();
        let voyage = paths.iter().filter(is_small).find(|path| record::is_voyage(path));
        if let Some(voyage) = voyage
            && self.frames.router.screen().backdrop().is_none()
        {
            self.frames.router.go_to(Destination::Voyage(voyage.clone()));
        } else {
            self.frames.router.take_file(likeliest.clone());
        }
    }

    fn update_bookmark(&mut self) {
        let bookmark = self.frames.router.screen().bookmark();
        if bookmark != self.bookmark {
            let keeps_link = std::mem::take(&mut self.link_begins_match);
            host::set_bookmark(bookmark.as_deref().and_then(|path| path.to_str()), !keeps_link);
            self.bookmark = bookmark;
        }
    }
}

/// A match that has not been saved yet is begun again from its link.
fn destination_of(Arrival { link, bookmark }: Arrival) -> Destination {
    match (bookmark.filter(|path| files::is_file(path)), link) {
        (Some(path), _) => Destination::Resume(path),
        (None, Some(link)) => Destination::Link(link),
        (None, None) => Destination::Title,
    }
}
