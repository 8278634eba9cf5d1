//! The decision card.

use egui::Key;
use maeul::tr;
use serde_json::json;

use crate::fixture::{SHOP, TempHome};
use crate::harness::UiHarness;

#[test]
fn a_card_describes_its_choices_and_a_click_grants_the_perk() {
    let home = TempHome::with_town(|town| {
        town["incidents"] = json!(["offer"]);
        town["config"]["perks"] =
            json!({ "boom": { "name": "Boom", "modifiers": { "up": { "stat": "price", "percent": 50 } } } });
        town["config"]["incidents"] = json!({ "offer": { "trigger": "facility_placed", "text": "A trader calls.", "default": "no",
            "choices": { "no": {}, "yes": { "text": "Pay her", "effects": [{ "gold": -3 }, { "perk": "boom" }] } } } });
    });
    let harness = &mut UiHarness::open_town(home);
    harness.build_fountain(SHOP.offset(1, 0));
    harness.advance_time(0.5);
    harness.wait_for_text("Boom, permanently (Price +50%)");
    harness.click_button("Pay her");
    harness.wait_until("the card closes", |harness| harness.find_text("A trader calls.").is_none());
    harness.press_key(Key::L);
    harness.click_button(&tr!("hall-perks"));
    harness.wait_for_text(&tr!("perk-permanent"));
}
