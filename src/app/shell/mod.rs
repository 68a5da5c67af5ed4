//! The window itself: opens it, feeds its input to a [`Screen`] and paints the result.

mod input;
mod painter;

use super::camera::Camera;
use super::sea::Sea;
use super::theme;
use crate::content::{Diagnostic, Result};
use crate::sim::Stage;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::graphics::{Canvas, Color};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::WindowId;
use ggez::{Context, ContextBuilder, GameError, GameResult};
use input::Input;
use painter::Painter;
pub use painter::clip;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// While only the water moves, it is drawn this often.
const IDLE_FRAME: Duration = Duration::from_millis(50);

/// The screen to change to, if any.
pub type Next = Option<Box<dyn Screen>>;

/// One full-window view of the game.
pub trait Screen {
    /// Takes this frame's input, moves on, and draws everything that lies over the chart.
    fn frame(&mut self, ui: &mut egui::Ui) -> Next;

    /// The chart to draw underneath.
    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)>;
}

pub fn run(screen: Box<dyn Screen>) -> Result<()> {
    let mode =
        WindowMode { logical_size: Some(LogicalSize::new(1280.0, 720.0)), ..WindowMode::default() };
    let (ggez, event_loop) = ContextBuilder::new("dead-reckoning", "dead-reckoning")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Dead Reckoning"))
        .window_mode(
            mode.resizable(true).min_dimensions(640.0, 400.0).resize_on_scale_factor_change(true),
        )
        .build()
        .map_err(explain)?;
    let egui = egui::Context::default();
    theme::install(&egui);
    let mut shell = Shell {
        painter: Painter::new(&ggez).map_err(explain)?,
        sea: None,
        input: Input::new(),
        next_frame: Instant::now(),
        hidden: false,
        failure: None,
        ggez,
        egui,
        screen,
    };
    event_loop.run_app(&mut shell).map_err(GameError::EventLoopError).map_err(explain)?;
    shell.failure.map_or(Ok(()), |error| Err(explain(error)))
}

fn explain(error: GameError) -> Diagnostic {
    let cause = match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => {
            "there is no display, or it cannot be reached (see DISPLAY and WAYLAND_DISPLAY)"
                .to_owned()
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            "no graphics driver works here (on Debian, install mesa-vulkan-drivers)".to_owned()
        }
        other => other.to_string(),
    };
    Diagnostic::new(format!(
        "cannot show the window: {cause}. These commands need none: predict, run, replay, check, \
         convert, generate and maps"
    ))
}

/// Fields drop in order, and all that lives on the GPU must go before `ggez`.
struct Shell {
    screen: Box<dyn Screen>,
    egui: egui::Context,
    painter: Painter,
    sea: Option<Sea>,
    input: Input,
    next_frame: Instant,
    hidden: bool,
    failure: Option<GameError>,
    ggez: Context,
}

impl Shell {
    fn frame(&mut self) -> GameResult {
        let window = self.ggez.gfx.window();
        let size = window.inner_size();
        if self.hidden || size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let input = self.input.take(window);
        let seconds = input.time.unwrap_or_default();
        let mut next = None;
        let mut output = self.egui.run_ui(input, |ui| next = self.screen.frame(ui).or(next.take()));
        if self.egui.has_requested_repaint() {
            self.next_frame = Instant::now();
        }
        self.input.show_cursor(window, output.platform_output.cursor_icon);
        self.painter.update_textures(&self.ggez, &mut output.textures_delta);

        // Before the tick: ggez has room for a shader's uniforms to be set only once in each.
        if let Some((stage, _)) = self.screen.backdrop()
            && !self.sea.as_ref().is_some_and(|sea| sea.shows(stage))
        {
            self.sea = Some(Sea::new(&mut self.ggez, stage)?);
        }
        self.ggez.time.tick();
        self.ggez.gfx.begin_frame()?;
        let [red, green, blue, _] = theme::TABLE.to_array();
        let mut canvas = Canvas::from_frame(&self.ggez, Color::from_rgb(red, green, blue));
        let scale = output.pixels_per_point;
        if let Some((sea, (_, camera))) = self.sea.as_mut().zip(self.screen.backdrop()) {
            sea.draw(&mut self.ggez, &mut canvas, camera, scale, seconds);
        }
        self.painter.paint(
            &self.ggez,
            &mut canvas,
            self.egui.tessellate(output.shapes, scale),
            scale,
        );
        canvas.finish(&mut self.ggez)?;
        if let Some(screen) = next {
            (self.screen, self.next_frame) = (screen, Instant::now());
        }
        self.ggez.gfx.end_frame()
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) {
        // A minimised window has no size, and ggez cannot make a frame of none.
        if !matches!(event, WindowEvent::Resized(size) if size.width == 0 || size.height == 0) {
            ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            _ => self.input.note(&event, self.egui.pixels_per_point()),
        }
        self.next_frame = Instant::now();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() && Instant::now() >= self.next_frame {
            self.next_frame = Instant::now() + IDLE_FRAME;
            if let Err(error) = self.frame() {
                self.failure = Some(error);
                event_loop.exit();
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
