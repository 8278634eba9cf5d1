//! Resolves the rounds of a fight. Real fights, hunters' predictions and the displayed odds all use it.

use smallvec::SmallVec;

use crate::content::{BattleRules, FighterDef};
use crate::sim::components::Health;
use crate::sim::rng::Rng;

/// An actor's stats in a fight, including its gear.
#[derive(Clone, Copy, Debug)]
pub struct Combatant<'a> {
    /// Its current and maximum hit points. It is a copy, so a prediction doesn't affect the actor.
    pub health: Health,
    /// Its `str`, plus that of its gear.
    pub attack: u64,
    /// Determines the attack order and the dodge chance.
    pub spd: u64,
    /// Subtracted from the damage of each attack that it receives.
    pub armor: u64,
    /// Its class's fighting traits.
    pub def: &'a FighterDef,
}

/// The characters who fight one monster.
pub type Party<'a> = SmallVec<Combatant<'a>, 4>;

/// How dodges and damage are rolled.
pub enum RollMode<'a> {
    Random(&'a mut Rng),
    /// Every attack deals its expected damage.
    Average,
}

/// One attack between the monster and a member of the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The index in `Fight::party` of the attacker or, if `by_monster`, of the target.
    pub member_index: usize,
    pub by_monster: bool,
    /// 0 if it was dodged.
    pub damage: u32,
}

/// A fight between a party and a monster. It changes only its own copies of the combatants.
pub struct Fight<'a, 'rng> {
    pub party: Party<'a>,
    pub monster: Combatant<'a>,
    pub rules: &'a BattleRules,
    pub roll_mode: RollMode<'rng>,
}

impl Combatant<'_> {
    fn is_conscious(&self) -> bool {
        self.health.hp > 0
    }

    fn get_attack_count(&self, round: u32) -> i64 {
        self.def.strikes.get() * if round == 1 && self.def.opens { 2 } else { 1 }
    }

    /// Returns the damage of one attack in `round`, before the random spread and the target's armor.
    fn get_base_damage(&self, round: u32, rules: &BattleRules) -> u64 {
        let strikes = self.def.strikes.get();
        let is_charging = round.checked_rem(self.def.charges_every.get() as u32) == Some(0);
        let is_raging = i64::from(self.health.percent()) < rules.rage_below.get();
        let bonuses = [
            (strikes - 1) * rules.strike_bonus.get(),
            if is_charging { rules.charge.get() } else { 0 },
            if is_raging { self.def.rage.get() } else { 0 },
        ];
        let multiplier_ppm: u64 = bonuses.iter().map(|&percent| 100 + percent as u64).product();
        self.attack.saturating_mul(multiplier_ppm) / (1_000_000 * strikes as u64)
    }

    fn heal_if_conscious(&mut self, hp: i64) {
        if self.is_conscious() {
            self.health.heal(hp.try_into().unwrap_or(u32::MAX));
        }
    }
}

impl Fight<'_, '_> {
    /// Returns whether the party has defeated the monster.
    pub fn is_won(&self) -> bool {
        !self.monster.is_conscious()
    }

    /// Returns whether either side has been defeated.
    pub fn is_over(&self) -> bool {
        self.is_won() || !self.party.iter().any(Combatant::is_conscious)
    }

    /// Runs the one-based `round`, and calls `on_attack` for each attack. Members at least as fast as the
    /// monster attack before it, and the others after it.
    pub fn run_round(&mut self, round: u32, mut on_attack: impl FnMut(Attack)) {
        self.run_party_attacks(round, true, &mut on_attack);
        for attack_index in 0..self.monster.get_attack_count(round) {
            for member_index in self.select_targets(round as usize + attack_index as usize) {
                self.resolve_attack(member_index, true, round, &mut on_attack);
            }
        }
        self.run_party_attacks(round, false, &mut on_attack);

        let healing: i64 = self
            .party
            .iter()
            .filter(|member| member.is_conscious())
            .map(|member| member.def.heals.get())
            .sum();
        for member in &mut self.party {
            member.heal_if_conscious(healing + member.def.regen.get());
        }
        self.monster.heal_if_conscious(self.monster.def.regen.get() + self.monster.def.heals.get());
    }

    /// Runs up to `max_rounds`. Returns the party's remaining HP in percent, or `None` if it hasn't won.
    pub fn simulate(mut self) -> Option<u64> {
        for round in 1..=self.rules.max_rounds.get() as u32 {
            self.run_round(round, |_| {});
            if self.is_over() {
                break;
            }
        }
        let sum_hp = |get_hp: fn(Health) -> u32| {
            self.party.iter().map(|member| u64::from(get_hp(member.health))).sum::<u64>()
        };
        self.is_won().then(|| sum_hp(|health| health.hp) * 100 / sum_hp(|health| health.max_hp).max(1))
    }

    fn run_party_attacks(&mut self, round: u32, is_before_monster: bool, on_attack: &mut impl FnMut(Attack)) {
        for member_index in 0..self.party.len() {
            if (self.party[member_index].spd >= self.monster.spd) == is_before_monster {
                for _ in 0..self.party[member_index].get_attack_count(round) {
                    self.resolve_attack(member_index, false, round, on_attack);
                }
            }
        }
    }

    /// Returns the indexes of the members that the monster attacks: all conscious ones if it `sweeps`,
    /// otherwise the first who `guards`, otherwise one chosen round-robin by `sequence_number`.
    fn select_targets(&self, sequence_number: usize) -> SmallVec<usize, 4> {
        let conscious: SmallVec<usize, 4> =
            (0..self.party.len()).filter(|&index| self.party[index].is_conscious()).collect();
        if self.monster.def.sweeps || conscious.len() < 2 {
            return conscious;
        }
        let guard = conscious.iter().copied().find(|&index| self.party[index].def.guards);
        SmallVec::inline([guard.unwrap_or(conscious[sequence_number % conscious.len()])])
    }

    fn resolve_attack(
        &mut self,
        member_index: usize,
        by_monster: bool,
        round: u32,
        on_attack: &mut impl FnMut(Attack),
    ) {
        let member = &mut self.party[member_index];
        let monster = &mut self.monster;
        let (attacker, target) = if by_monster { (monster, member) } else { (member, monster) };
        if !attacker.is_conscious() || !target.is_conscious() {
            return;
        }
        let rules = self.rules;
        let armor = if attacker.def.pierces { 0 } else { target.armor };
        let dodge_percent = (target.spd.saturating_sub(attacker.spd) / rules.spd_per_dodge.get() as u64)
            .min(rules.max_dodge.get() as u64);
        let get_hit_damage = |percent: u64| {
            (attacker.get_base_damage(round, rules) * percent / 100).saturating_sub(armor).max(1)
        };
        let spread_percent = rules.luck.get() as u64;
        let damage = match &mut self.roll_mode {
            RollMode::Average => (get_hit_damage(100) * (100 - dodge_percent)).div_ceil(100),
            RollMode::Random(rng) => {
                if rng.gen_below(100) < dodge_percent {
                    0
                } else {
                    get_hit_damage(100 - spread_percent + rng.gen_below(2 * spread_percent + 1))
                }
            }
        };
        let damage = damage.min(target.health.hp.into()) as u32;
        target.health.hp -= damage;
        on_attack(Attack { member_index, by_monster, damage });
        if damage > 0 {
            attacker.heal_if_conscious(i64::from(damage) * attacker.def.drain.get() / 100);
            attacker.health.apply_fatigue(target.def.thorns.get() as u32);
        }
    }
}
