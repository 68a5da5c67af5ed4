//! Opens a window that fits the monitor, or says why there can be none.

use super::graphics_api;
use crate::app::render;
use crate::text::{Diagnostic, Result};
use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::dpi::{LogicalSize, PhysicalPosition};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::monitor::MonitorHandle;
use ggez::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use ggez::winit::window::Window;
use ggez::{Context, ContextBuilder, GameError};

/// ggez asks the device for textures with this many pixels to a side.
pub const LARGEST_TEXTURE: u32 = 8192;
/// A side of the window has at most this many pixels.
pub const LARGEST: u32 = LARGEST_TEXTURE - 2 * render::MARGIN;
/// Sizes are in the system's points.
const USUAL: Size = [1280, 720];
const LEAST: Size = [640, 400];
/// The height of a title bar and a task bar, which no system tells us.
const BARS: u32 = 110;

pub type Size = [u32; 2];

/// Opens the window, which stays hidden until [`show`] is called.
pub fn open() -> Result<(Context, EventLoop<()>)> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::<u32>::from(USUAL).cast()),
        visible: false,
        ..WindowMode::default()
    };
    ContextBuilder::new("dead-reckoning", "dead-reckoning")
        .with_conf_file(false)
        .backend(graphics_api::choose()?)
        .window_setup(WindowSetup::default().title("Dead Reckoning"))
        .window_mode(
            mode.resizable(true)
                .max_dimensions(LARGEST as f32, LARGEST as f32)
                .resize_on_scale_factor_change(true),
        )
        .build()
        .map_err(explain)
}

/// Shows the window at the size that it was left at, as far as the monitor allows. Returns the size
/// that it asked for.
pub fn show(ggez: &mut Context, remembered: Option<Size>) -> Size {
    let window = ggez.gfx.window();
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let monitor = monitor.filter(|monitor| monitor.size().height > 0);
    let room = match &monitor {
        Some(monitor) => {
            room_on(monitor.size().into(), monitor.scale_factor(), is_on_wayland(window))
        }
        None => [LARGEST; 2],
    };
    let size = fitted(remembered.unwrap_or(USUAL), room);
    let mut resized = None;
    if size != USUAL {
        let granted = window.request_inner_size(LogicalSize::<u32>::from(size));
        resized = Some(granted.unwrap_or_else(|| window.inner_size()));
        if let Some(monitor) = &monitor {
            window.set_outer_position(centred_on(monitor, size));
        }
    }
    window.set_min_inner_size(Some(LogicalSize::<u32>::from(LEAST)));
    window.set_visible(true);
    // Wayland sends no event for the new size, and macOS sends one before anyone is listening.
    if let Some(pixels) = resized {
        let mut id = window.id();
        ggez::event::process_window_event(ggez, &mut id, &mut WindowEvent::Resized(pixels));
    }
    size
}

fn is_on_wayland(window: &Window) -> bool {
    window.window_handle().is_ok_and(|it| matches!(it.as_raw(), RawWindowHandle::Wayland(_)))
}

/// The most points that a monitor with these pixels may have. Wayland rounds a monitor's scale up to a
/// whole number, so that 2 may mean 125%. Its desktops themselves shrink a window that is too large.
fn room_on(pixels: Size, scale: f64, is_wayland: bool) -> Size {
    let least_scale = if is_wayland { (scale - 1.0).max(1.0) } else { scale };
    pixels.map(|side| (f64::from(side) / least_scale).round() as u32)
}

/// Where the corner of a window goes, for it to lie a little above the middle of a monitor.
fn centred_on(monitor: &MonitorHandle, size: Size) -> PhysicalPosition<i32> {
    let pixels = LogicalSize::<u32>::from(size).to_physical::<i32>(monitor.scale_factor());
    let spare_width = monitor.size().width as i32 - pixels.width;
    let spare_height = monitor.size().height as i32 - pixels.height;
    let corner = monitor.position();
    PhysicalPosition::new(corner.x + spare_width / 2, corner.y + spare_height / 4)
}

pub fn size(window: &Window) -> Size {
    window.inner_size().to_logical::<u32>(window.scale_factor()).into()
}

/// Shrinks a size to what a monitor has room for, and keeps its shape.
fn fitted(wanted: Size, [width, height]: Size) -> Size {
    let share = |room: u32, side: u32| f64::from(room) / f64::from(side.max(1));
    let scale = share(width, wanted[0]).min(share(height.saturating_sub(BARS), wanted[1])).min(1.0);
    [0, 1].map(|axis| ((f64::from(wanted[axis]) * scale).round() as u32).max(LEAST[axis]))
}

pub fn explain(error: GameError) -> Diagnostic {
    let cause = match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => {
            "there is no display, or it cannot be reached (see DISPLAY and WAYLAND_DISPLAY)"
                .to_owned()
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            graphics_api::explain_lack()
        }
        other => other.to_string(),
    };
    Diagnostic::new(format!(
        "cannot show the window: {cause}. These commands need none: predict, run, replay, check, \
         convert, generate, atlas, campaign, maps and duel"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_leaves_room_for_the_task_bar() {
        assert_eq!(fitted(USUAL, [1920, 1080]), USUAL);
        // This monitor has 1080 lines at 150%.
        assert_eq!(fitted(USUAL, [1280, 720]), [1084, 610]);
        assert_eq!(fitted([3000, 1000], [1500, 1080]), [1500, 500]);
        assert_eq!(fitted([0, u32::MAX], [100, 100]), LEAST);
    }

    #[test]
    fn a_scale_that_wayland_has_rounded_up_does_not_shrink_the_window() {
        assert_eq!(fitted(USUAL, room_on([1920, 1080], 2.0, true)), USUAL);
        assert_eq!(fitted(USUAL, room_on([1920, 1080], 2.0, false)), [764, 430]);
        assert_eq!(fitted(USUAL, room_on([1280, 720], 1.0, true)), [1084, 610]);
    }
}
