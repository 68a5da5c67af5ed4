//! The questions that saving and leaving may ask.

use crate::app::keys::pressed;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::Objection;
use egui::{Key, Ui};

pub enum Prompt {
    /// The name as it is typed, and whether the sheet has been shown yet.
    Name(String, bool),
    Replace(Vec<Objection>),
    Leave,
}

#[derive(Clone)]
pub enum Reply {
    SaveAs(String),
    Replace,
    SaveAsNew,
    Save,
    KeepDraft,
    Discard,
    Cancel,
}

impl Prompt {
    pub fn show(&mut self, ui: &Ui) -> Option<Reply> {
        let reply = widgets::sheet(ui, "prompt", 380.0, |ui| match self {
            Self::Name(name, was_shown) => {
                widgets::heading(ui, "Name the map", 24.0);
                let field = egui::TextEdit::singleline(name).desired_width(f32::INFINITY).margin(6);
                let response = ui.add(field);
                if !ui.is_sizing_pass() && !std::mem::replace(was_shown, true) {
                    widgets::type_over(ui, &response, name);
                }
                let words = "It goes into your own maps, where Skirmish and duels find it.";
                let reply = Reply::SaveAs(name.trim().to_owned());
                ask(ui, words, [("Save the map", reply.clone())])
                    .or(pressed(ui, Key::Enter).then_some(reply))
            }
            Self::Replace(objections) => {
                widgets::heading(ui, "Replace the file?", 24.0);
                let reasons: Vec<_> = objections.iter().map(objection_words).collect();
                let words = reasons.join(" ")
                    + " If you replace it, a copy is kept beside it, with \"kept\" in its name.";
                ask(
                    ui,
                    &words,
                    [("Save as a new map", Reply::SaveAsNew), ("Replace it", Reply::Replace)],
                )
            }
            Self::Leave => {
                widgets::heading(ui, "Save before leaving?", 24.0);
                let replies = [
                    ("Save and leave", Reply::Save),
                    ("Keep it as a draft", Reply::KeepDraft),
                    ("Throw the changes away", Reply::Discard),
                ];
                ask(ui, "If you keep a draft, the chart room will offer it again.", replies)
            }
        });
        reply.or(pressed(ui, Key::Escape).then_some(Reply::Cancel))
    }
}

fn objection_words(objection: &Objection) -> String {
    match objection {
        Objection::ChangedOnDisk => {
            "Something else has changed it since it was opened here.".to_owned()
        }
        Objection::DropsComments => "It has comments, which saving would drop.".to_owned(),
        Objection::DropsKey(key) => {
            format!("It has \"{key:.40}\" on something that has been removed or redrawn.")
        }
    }
}

/// The first reply loses nothing.
fn ask<const N: usize>(ui: &mut Ui, words: &str, replies: [(&str, Reply); N]) -> Option<Reply> {
    widgets::prose(ui, words, theme::sans(14.0), theme::INK, 6);
    ui.add_space(6.0);
    let mut given = None;
    for (place, (name, reply)) in replies.into_iter().chain([("Cancel", Reply::Cancel)]).enumerate()
    {
        let button = if place == 0 { Button::brass(name).first() } else { Button::paper(name) };
        given = button.show(ui).then_some(reply).or(given);
    }
    given
}
