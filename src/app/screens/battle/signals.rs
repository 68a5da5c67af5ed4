//! The sheet on which a duel's orders are sent and received.

use super::request::Request;
use crate::app::context::AppContext;
use crate::app::screens::exchange::{self, Inbox, SoundControls};
use crate::app::theme;
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::{ANYWHERE, ConnectionStatus, Packet, TcpTransport, Transport};
use crate::game::Carrier;
use crate::link::Link;
use crate::session::{Command, DuelView, Network, PlayerView, Session};
use crate::text::Diagnostic;
use egui::Ui;

#[derive(Default)]
pub struct Signals {
    inbox: Inbox,
    aloud: Option<SoundControls>,
    address: Option<String>,
    error: Option<Diagnostic>,
    /// What came of the last code or link, if it was not refused.
    news: Option<String>,
    /// The invitation is shown in place of the first turn's code.
    shows_invitation: bool,
    /// The link is written only once, since it may hold a map.
    invitation_link: Option<InvitationLink>,
}

struct InvitationLink {
    text: String,
    /// Whether the guest needs no file besides the link.
    is_enough: bool,
}

impl InvitationLink {
    fn of(duel: DuelView<'_>, page: &str) -> Option<Self> {
        let linked = duel.linked_invitation();
        let is_enough = linked.map().is_some();
        Some(Self { text: Link::from(linked).write(Some(page))?, is_enough })
    }
}

impl Signals {
    pub fn with_error(error: Option<Diagnostic>) -> Self {
        Self { error, ..Self::default() }
    }

    /// `side` is the name of the guest's team.
    pub fn welcoming(side: &str) -> Self {
        let news = format!(
            "you have joined a duel, and command the {side:.24} fleet. In each turn your friend sends you a link, and you send one back"
        );
        Self { news: Some(news), ..Self::default() }
    }

    /// Takes the other player's code, bare or in a link, and says what came of it.
    pub fn take_code(&mut self, text: &str, session: &mut Session) {
        self.error = session.take_code(text).err();
        self.news = self.error.is_none().then(|| "their last message has been taken in".to_owned());
    }

    pub fn tell_of_own_invitation(&mut self) {
        self.news =
            Some("that link is your own invitation, and is for the other player".to_owned());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        context: &mut AppContext,
    ) -> Option<Request> {
        let old_carrier = session.view().duel()?.carrier();
        widgets::heading(ui, "Signals", 28.0);
        let mut carrier = old_carrier;
        exchange::choose_carrier(ui, &mut carrier);
        if carrier != old_carrier {
            session.apply(Command::Carry(carrier));
        }
        if carrier != Carrier::Sound {
            self.aloud = None;
        } else if self.aloud.is_none() {
            self.aloud = Some(SoundControls::new(context));
        }
        if let Some(news) = &self.news {
            widgets::sentence(ui, news, theme::INK);
        }
        ui.add_space(4.0);
        let view = session.view();
        let duel = view.duel()?;
        if carrier == Carrier::Network {
            if let Some(command) = self.show_network(ui, duel) {
                session.apply(command);
            }
        } else {
            self.show_outgoing(ui, view, duel, context.page.as_deref());
            self.offer_map(ui, duel, context);
            if let Some(text) = self.show_incoming(ui, duel, context) {
                self.take_code(&text, session);
            }
            self.take_what_is_heard(session);
        }
        if let Some(error) = &self.error {
            complain(ui, error);
        }
        ui.add_space(8.0);
        let text = if session.view().is_planning() { "Plan the turn" } else { "Back to the chart" };
        Button::paper(text).key("Esc").show(ui).then_some(Request::Close)
    }

    fn take_what_is_heard(&mut self, session: &mut Session) {
        let Some(aloud) = &mut self.aloud else { return };
        match session.receive_from(&mut aloud.transport) {
            Ok(true) => self.error = None,
            Ok(false) => {}
            Err(error) => self.error = Some(error),
        }
    }

    fn show_outgoing(
        &mut self,
        ui: &mut Ui,
        view: PlayerView<'_>,
        duel: DuelView<'_>,
        page: Option<&str>,
    ) {
        let is_fixed = duel.has_fixed_orders();
        if duel.is_inviting() && self.invitation_link.is_none() {
            self.invitation_link = page.and_then(|page| InvitationLink::of(duel, page));
        }
        if duel.is_inviting() && (self.shows_invitation || !is_fixed) {
            self.show_invitation(ui, duel);
        } else if !is_fixed && !view.is_over() {
            widgets::caption(ui, "Plan your turn");
            note(
                ui,
                "Click a ship of yours, and then the sea where she is to go. Press Play when all have orders.",
            );
        } else if let Some(offer) = duel.offer() {
            if let Some(packet) = &offer.packet {
                if let Some(aloud) = &mut self.aloud {
                    aloud.transport.send(&offer);
                }
                widgets::caption(ui, &what_to_send(duel));
                let link = page.and_then(|page| Link::Code(packet.clone()).write(Some(page)));
                let noun = if link.is_some() { "message" } else { "code" };
                self.show_packet(ui, packet, link.as_deref(), noun);
            }
        } else if view.save_trouble().is_some() {
            complain(ui, &"nothing can be sent until the match has been saved");
        }
        if duel.is_inviting()
            && is_fixed
            && Button::small("Show the invitation").lit(self.shows_invitation).show(ui)
        {
            self.shows_invitation = !self.shows_invitation;
        }
    }

    fn show_invitation(&mut self, ui: &mut Ui, duel: DuelView<'_>) {
        widgets::caption(ui, "Invite the other player");
        let link = self.shown_link().map(|link| link.text.clone());
        self.show_packet(ui, &duel.invitation().packet(), link.as_deref(), "invitation");
        let advice = if link.is_some() {
            "They open it in a browser, or paste it into the game."
        } else {
            "They choose Two players on the title screen, and join with it."
        };
        note(ui, advice);
    }

    /// Sound carries only the bare invitation.
    fn shown_link(&self) -> Option<&InvitationLink> {
        self.invitation_link.as_ref().filter(|_| self.aloud.is_none())
    }

    fn show_packet(&mut self, ui: &mut Ui, packet: &Packet, link: Option<&str>, noun: &str) {
        match &mut self.aloud {
            Some(aloud) => aloud.show_sending(ui, packet),
            None => exchange::show_code(ui, packet, link, noun, true),
        }
    }

    /// A guest needs the file of a map that is not the game's own, unless a link carries it.
    fn offer_map(&self, ui: &mut Ui, duel: DuelView<'_>, context: &mut AppContext) {
        if !duel.is_inviting() || !duel.invitation().is_for_custom_map() {
            return;
        }
        let words = match self.shown_link() {
            Some(link) if link.is_enough => return,
            Some(_) => "The map does not fit in the link: make a file of it",
            None => "They need the map too: make a file of it",
        };
        if Button::paper(words).show(ui)
            && let Some(map) = context.or_tell(duel.whole_map())
        {
            context.send_file(&map);
        }
    }

    /// Gives any text that has been pasted or typed.
    fn show_incoming(
        &mut self,
        ui: &mut Ui,
        duel: DuelView<'_>,
        context: &mut AppContext,
    ) -> Option<String> {
        let awaits = duel.awaits_other();
        if awaits {
            ui.add_space(6.0);
            let has_sent = duel.has_something_to_say();
            let caption = if has_sent {
                "Then take their answer"
            } else if duel.has_fixed_orders() {
                "Wait for the other player’s orders"
            } else {
                "If their orders have come"
            };
            widgets::caption(ui, caption);
            if !has_sent && duel.has_fixed_orders() {
                note(ui, "Theirs come first. Yours then go back in answer.");
            }
        }
        let noun =
            if context.page.is_some() { "other player’s link" } else { "other player’s code" };
        if let Some(aloud) = &mut self.aloud {
            aloud.show_listening(ui, awaits, context);
            None
        } else if awaits {
            self.inbox.show(ui, noun)
        } else if !duel.is_decided() && duel.next_turn() > 1 {
            ui.add_space(6.0);
            widgets::caption(ui, "If they have resigned");
            self.inbox.show(ui, noun)
        } else {
            None
        }
    }

    fn show_network(&mut self, ui: &mut Ui, duel: DuelView<'_>) -> Option<Command> {
        let task = if duel.is_inviter() { "Wait for the other player" } else { "Reach the host" };
        widgets::caption(ui, task);
        let command = match duel.network() {
            Network::Open(link) => {
                ui.label(connection_status(link));
                Button::small("Hang up").show(ui).then_some(Command::HangUp)
            }
            Network::Closed | Network::Failed(_) => self.ask_for_address(ui, duel),
        };
        if let Network::Failed(error) = duel.network() {
            complain(ui, error);
        }
        if duel.is_inviting() {
            ui.add_space(6.0);
            widgets::caption(ui, "They also need the invitation");
            let is_listening = matches!(duel.network(), Network::Open(_));
            // A link would open a browser, which cannot dial.
            exchange::show_code(ui, &duel.invitation().packet(), None, "invitation", is_listening);
        }
        command
    }

    fn ask_for_address(&mut self, ui: &mut Ui, duel: DuelView<'_>) -> Option<Command> {
        let (advice, verb, usual) = if duel.is_inviter() {
            ("At this address and port. [::] means any of this computer's.", "Host", ANYWHERE)
        } else {
            ("At the address that their screen shows.", "Connect", "")
        };
        let first = if duel.address().is_empty() { usual } else { duel.address() };
        let address = self.address.get_or_insert_with(|| first.to_owned());
        note(ui, advice);
        let is_entered = widgets::field(ui, address, "Address", address.is_empty());
        let is_clicked = Button::brass(verb).first().show(ui);
        (is_entered || is_clicked).then(|| Command::Connect(address.clone()))
    }
}

fn what_to_send(duel: DuelView<'_>) -> String {
    if duel.has_resignation() {
        "Send this, to say that you resign".to_owned()
    } else if duel.is_decided() {
        "Send this, so that they see the last turn".to_owned()
    } else {
        format!("Send your orders for turn {}", duel.next_turn())
    }
}

fn connection_status(link: &TcpTransport) -> String {
    match (&link.status, &link.addresses) {
        (ConnectionStatus::Connected, _) => "The other player is here.".to_owned(),
        (_, Some(addresses)) => format!("Listening. They connect to {addresses}"),
        (ConnectionStatus::Waiting(None), _) => "Calling…".to_owned(),
        (ConnectionStatus::Waiting(Some(why)), _) => {
            format!("Still calling. The last try failed: {why}.")
        }
    }
}
