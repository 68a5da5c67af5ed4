//! How a player gets at the file of a match or a voyage.

use crate::app::context::AppContext;
use crate::app::widgets::{self, Button};
use crate::app::{system, theme};
use crate::record;
use egui::Ui;
use std::path::Path;

/// Shows the file's path, or where that would be of no use, a button that downloads it.
pub fn show_file(ui: &mut Ui, path: &Path, context: &mut AppContext) {
    if system::HAS_PATHS {
        widgets::prose(ui, &path.to_string_lossy(), theme::sans(11.5), theme::FADED_INK, 4);
    } else if Button::small("Download").help("The desktop game opens the file, too.").show(ui) {
        context.or_tell(record::copy_to_downloads(path));
    }
}
