//! One frame of the game, whichever shell it is in.

use super::input_queue::InputQueue;
use super::scheduler::FrameScheduler;
use crate::app::context::AppContext;
use crate::app::keyboard_layout;
use crate::app::keys::Action;
use crate::app::pointer_kind::PointerKind;
use crate::app::render::Picture;
use crate::app::router::Router;
use crate::app::settings::is_too_small;
use crate::app::sound::Cue;
use egui::output::OutputEvent;
use egui::{FullOutput, PlatformOutput, RawInput, TexturesDelta, ViewportCommand};

/// In each frame a shell calls [`Self::run`], shows any [`Self::picture`], and calls [`Self::finish`].
pub struct Frames {
    pub router: Router,
    pub egui: egui::Context,
    pub context: AppContext,
    pub scheduler: FrameScheduler,
    input_queue: InputQueue,
    /// What is on the screen. It is forgotten at any event, so that the next frame is painted.
    painted: Option<Drawing>,
}

/// What a frame has drawn. One that equals the last need not be painted.
#[derive(Clone, PartialEq)]
pub struct Drawing {
    shapes: Vec<egui::epaint::ClippedShape>,
    /// The pixels to a point.
    scale: f32,
    /// The time at which the water was drawn.
    seconds: f32,
}

/// What a frame leaves for the shell to do.
pub struct FrameOutput {
    pub platform: PlatformOutput,
    pub textures: TexturesDelta,
    /// There is none if the screen is unseen, or shows this already.
    pub drawing: Option<Drawing>,
    pub wants_paste: bool,
    pub wants_to_close: bool,
}

impl Frames {
    pub fn new(egui: egui::Context, context: AppContext, router: Router) -> Self {
        Self {
            router,
            egui,
            context,
            scheduler: FrameScheduler::new(),
            input_queue: InputQueue::default(),
            painted: None,
        }
    }

    /// Notes that something has happened, so that a frame is due at once, and is painted.
    pub fn note_event(&mut self) {
        self.forget_picture();
        self.scheduler.note_activity();
    }

    pub fn forget_picture(&mut self) {
        self.painted = None;
    }

    /// Sets the interface's zoom for a window of this size, in the system's points, and gives it.
    pub fn fit_to(&self, window: egui::Vec2) -> f32 {
        let settings = &self.context.settings;
        let zoom = match PointerKind::of(&self.egui) {
            PointerKind::Mouse => settings.zoom(window),
            PointerKind::Finger => {
                settings.zoom_for_fingers(window, self.router.screen().fits_a_phone())
            }
        };
        // It is set directly, since `set_zoom_factor` would guess the window's size for a frame.
        self.egui.options_mut(|options| options.zoom_factor = zoom);
        zoom
    }

    /// While the game is unseen, the match and its link go on. A window that is too small for any screen
    /// is treated as one that is minimised, so the screen keeps the room that it had.
    pub fn run(&mut self, mut input: RawInput, is_seen: bool) -> FrameOutput {
        let zoom = self.egui.zoom_factor();
        let is_too_small =
            input.screen_rect.take_if(|room| is_too_small(room.size(), zoom)).is_some();
        let is_seen = is_seen && !is_too_small;
        let clock = self.scheduler.begin_frame(&self.context);
        clock.set(&self.egui);
        self.update_weather_sound(is_seen);
        self.pace_input(&mut input);
        let FullOutput {
            platform_output,
            textures_delta,
            shapes,
            pixels_per_point,
            viewport_output,
        } = self.egui.run_ui(input, |ui| {
            let settings = &mut self.context.settings;
            let is_typing = ui.ctx().text_edit_focused();
            if !is_typing && settings.keys.pressed(ui).contains(&Action::FullScreen) {
                settings.full_screen = !settings.full_screen;
            }
            self.context.attend(ui);
            self.router.frame(ui, &mut self.context);
        });
        if platform_output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_))) {
            self.context.sound.play(Cue::Click);
        }
        for viewport in viewport_output.values() {
            self.scheduler.wake_within(viewport.repaint_delay);
        }
        let drawing = Drawing { shapes, scale: pixels_per_point, seconds: clock.seconds };
        let is_asked =
            |command| viewport_output.values().any(|viewport| viewport.commands.contains(&command));
        FrameOutput {
            platform: platform_output,
            textures: textures_delta,
            drawing: self.unless_needless(drawing, is_seen),
            wants_paste: is_asked(ViewportCommand::RequestPaste),
            wants_to_close: is_asked(ViewportCommand::Close),
        }
    }

    /// `size` is in pixels.
    pub fn picture(
        &self,
        Drawing { shapes, scale, seconds }: Drawing,
        size: [u32; 2],
    ) -> Picture<'_> {
        let is_high_quality = self.context.is_high_quality();
        Picture {
            size,
            scale,
            primitives: self.egui.tessellate(shapes, scale),
            scenery: self.router.backdrop(),
            is_high_quality,
            seconds,
            may_slide: !is_high_quality && self.scheduler.is_busy(),
        }
    }

    /// Goes to any other screen that the frame has asked for.
    pub fn finish(&mut self) {
        if self.router.go_on(&mut self.context) {
            self.note_event();
        }
    }

    fn update_weather_sound(&mut self, is_seen: bool) {
        let is_hushed = std::mem::take(&mut self.context.sound.hushed);
        let is_silent = is_hushed || !is_seen;
        let scenery = if is_silent { None } else { self.router.backdrop() };
        let wind = scenery.map(|scenery| scenery.wind.speed);
        self.context.sound.set_weather(wind, &self.context.settings);
    }

    /// Leaves in the input only the events that are this frame's.
    fn pace_input(&mut self, input: &mut RawInput) {
        for event in &mut input.events {
            keyboard_layout::adapt(event, &mut self.context.settings.keys);
        }
        let events = std::mem::take(&mut input.events);
        input.events = self.input_queue.take_for_frame(events, self.egui.text_edit_focused());
        if self.input_queue.is_busy() {
            self.scheduler.note_activity();
        }
    }

    fn unless_needless(&mut self, drawing: Drawing, is_seen: bool) -> Option<Drawing> {
        if !is_seen {
            self.painted = None;
            self.scheduler.idle();
            return None;
        }
        if self.scheduler.is_busy() {
            // The next frame will surely differ, so this one is not worth copying.
            self.painted = None;
        } else if self.painted.as_ref() == Some(&drawing) {
            return None;
        } else {
            self.painted = Some(drawing.clone());
        }
        Some(drawing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screen::Destination;
    use egui::{Pos2, Rect, vec2};

    #[test]
    fn no_window_gives_a_screen_less_room_than_it_needs() {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        let mut context = AppContext::default();
        let router = Router::at(Destination::Settings, &mut context);
        let mut frames = Frames::new(egui, context, router);
        for (window, is_painted) in
            [(vec2(1280.0, 720.0), true), (vec2(30.0, 700.0), false), (vec2(240.0, 150.0), true)]
        {
            let room = Rect::from_min_size(Pos2::ZERO, window / frames.fit_to(window));
            let mut output =
                frames.run(RawInput { screen_rect: Some(room), ..RawInput::default() }, true);
            output.textures.clear();
            assert_eq!(output.drawing.is_some(), is_painted, "{window}");
            let room = frames.egui.content_rect().size();
            assert!(room.x >= 960.0 && room.y >= 600.0, "{window}: {room}");
        }
    }
}
