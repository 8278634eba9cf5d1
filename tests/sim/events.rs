//! The event dispatcher: listeners receive what they subscribe to, and never affect the simulation.

use maeul::content::Ticks;
use maeul::sim::{Event, EventKind, Listener, Subject, Tick};

use crate::support::{TestTown, TownFixture, random};

fn drain_events(town: &mut TestTown, listener: &Listener) -> Vec<Event> {
    town.sim.dispatcher.drain(listener).into_iter().map(|message| message.event).collect()
}

fn drain_event_kinds(town: &mut TestTown, listener: &Listener) -> Vec<EventKind> {
    drain_events(town, listener).iter().map(EventKind::from).collect()
}

#[test]
fn a_listener_receives_only_its_event_kinds_in_order_and_once() {
    let mut town = TownFixture::new(&["S."]).build();
    let kinds = [EventKind::FacilityPlaced, EventKind::FacilityRemoved];
    let listener = town.sim.dispatcher.subscribe(&kinds, None);
    town.build("fountain", [1, 0]);
    town.demolish([1, 0]);
    assert_eq!(drain_event_kinds(&mut town, &listener), kinds);
    assert_eq!(drain_events(&mut town, &listener), []);
}

#[test]
fn a_message_has_the_tick_of_its_event() {
    let mut town = TownFixture::new(&["H=S"]).with_resident([0, 0], 100).build();
    let listener = town.sim.dispatcher.subscribe(&[EventKind::VisitStarted], None);
    town.run_seconds(1);
    assert_eq!(town.sim.dispatcher.drain(&listener)[0].tick, Tick(10));
}

#[test]
fn a_visit_event_reaches_only_the_listeners_of_its_customer_and_its_shop() {
    let mut town = TownFixture::new(&["H=S#H=S"]).with_resident([0, 0], 100).with_resident([4, 0], 0).build();
    let [customer, other_actor] = [0, 1].map(|index| Subject::Actor(town.actors().nth(index).unwrap().id));
    let [shop, other_shop] = [[2, 0], [6, 0]].map(|pos| Subject::Facility(town.get_facility_id(pos)));
    let listeners = [customer, shop, other_actor, other_shop]
        .map(|subject| town.sim.dispatcher.subscribe(&[EventKind::VisitStarted], Some(subject)));
    town.run_seconds(1);
    assert_eq!(listeners.map(|listener| drain_events(&mut town, &listener).len()), [1, 1, 0, 0]);
}

#[test]
fn a_disabled_listener_receives_nothing() {
    let mut town = TownFixture::new(&["."]).build();
    let listener =
        town.sim.dispatcher.subscribe(&[EventKind::FacilityPlaced, EventKind::FacilityRemoved], None);
    town.sim.dispatcher.set_enabled(&listener, false);
    town.build("shop", [0, 0]);
    town.sim.dispatcher.set_enabled(&listener, true);
    town.demolish([0, 0]);
    assert_eq!(drain_event_kinds(&mut town, &listener), [EventKind::FacilityRemoved]);
}

#[test]
fn unsubscribing_drops_that_listeners_messages_and_no_others() {
    let mut town = TownFixture::new(&[".."]).build();
    let [removed, kept] = [(); 2].map(|()| town.sim.dispatcher.subscribe(&[EventKind::FacilityPlaced], None));
    town.build("shop", [0, 0]);
    town.sim.dispatcher.unsubscribe(removed);
    let newer = town.sim.dispatcher.subscribe(&[EventKind::FacilityPlaced], None);
    town.build("shop", [1, 0]);
    assert_eq!([kept, newer].map(|listener| drain_events(&mut town, &listener).len()), [2, 1]);
}

#[test]
fn listeners_do_not_affect_the_state() {
    let mut observed = random::generate_town(1).build();
    let mut unobserved = random::generate_town(1).build_simulation();
    observed.run_seconds(60);
    unobserved.run_ticks(Ticks::from_seconds(60.0));
    assert!(observed.drain_events().len() > 100);
    assert_eq!(observed.compute_hash(), unobserved.town().to_snapshot().compute_hash());
}
