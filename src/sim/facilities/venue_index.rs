//! A compact index of each facility's offer and free capacity, for choosing destinations.

use super::appeal;
use super::facility::Facility;
use super::instance::FacilityInstance;
use super::served_needs::ServedNeeds;
use crate::content::{Catalog, FacilityTypeId, Gold, NeedId};
use crate::sim::components::Abilities;
use crate::sim::facilities;
use crate::sim::ids::FacilityId;
use crate::sim::prefetch::prefetch;

/// The data that a choice reads for each candidate. Every choice reads many entries, so keep it small.
#[derive(Clone, Copy, Debug, Default)]
pub struct VenueEntry {
    pub fee: Gold,
    /// The result of `compute_appeal`.
    pub appeal: u32,
    /// Capacity minus reservations. Negative if the facility shrank or was removed while it was reserved.
    pub free_capacity: i32,
}

/// The data that all instances of a prototype share.
struct PrototypeEntry {
    served_needs: ServedNeeds,
    venue_count: isize,
    /// An instance to call `is_useful_to` on, or `None` if the prototype is useful to every actor.
    sample_facility: Option<Box<dyn Facility>>,
}

/// An index of the venues: the facilities that have an `Offer`. Call `update_entry` whenever a facility may
/// have changed. The methods that take an id panic if it has never had an entry, unless they say otherwise.
#[derive(Default)]
pub struct VenueIndex {
    /// Indexed by facility id.
    entries: Vec<VenueEntry>,
    /// Indexed by facility id. `None` for a facility that is not a venue.
    prototypes: Vec<Option<FacilityTypeId>>,
    /// Indexed by facility id.
    capacity_and_fame: Vec<(i32, i64)>,
    /// Indexed by prototype.
    prototype_entries: Vec<PrototypeEntry>,
    /// The number of venues that list each need in `serves`.
    venue_count_by_need: Vec<isize>,
    /// The number of venues that serve every need.
    any_need_venue_count: isize,
    venue_count: isize,
    total_fame: i64,
}

impl VenueIndex {
    /// Returns the entry of the facility `id`.
    pub fn get_entry(&self, id: FacilityId) -> VenueEntry {
        self.entries[id.index()]
    }

    /// Returns the prototype of the facility `id`, or `None` if it is not a venue.
    pub fn get_prototype(&self, id: FacilityId) -> Option<FacilityTypeId> {
        self.prototypes[id.index()]
    }

    /// Prefetches the entry of `id`, if it has one, and its prototype if `include_prototype` is true.
    pub fn prefetch(&self, id: FacilityId, include_prototype: bool) {
        if let Some(entry) = self.entries.get(id.index()) {
            prefetch(entry);
        }
        if include_prototype && let Some(prototype) = self.prototypes.get(id.index()) {
            prefetch(prototype);
        }
    }

    /// Returns the number of customers who are inside `id` or walking to it, or 0 if it has no entry.
    pub fn get_reservation_count(&self, id: FacilityId) -> u32 {
        self.entries
            .get(id.index())
            .map_or(0, |entry| (self.capacity_and_fame[id.index()].0 - entry.free_capacity) as u32)
    }

    /// Returns the number of venues that serve `need`, or of all venues if it is `None`.
    pub fn get_venue_count(&self, need: Option<NeedId>) -> usize {
        match need {
            Some(need) => (self.any_need_venue_count + self.venue_count_by_need[need.index()]) as usize,
            None => self.venue_count as usize,
        }
    }

    /// Returns whether the facility `id` is a venue that serves `need`.
    pub fn serves_need(&self, id: FacilityId, need: NeedId) -> bool {
        self.get_prototype(id).is_some_and(|prototype| self.get_served_needs(prototype).contains(need))
    }

    /// Returns the needs that facilities of `prototype` serve.
    pub fn get_served_needs(&self, prototype: FacilityTypeId) -> &ServedNeeds {
        &self.prototype_entries[prototype.index()].served_needs
    }

    /// Returns the result of `Facility::is_useful_to` for any instance of `prototype`.
    #[inline]
    pub fn is_useful_to(
        &self,
        prototype: FacilityTypeId,
        abilities: Option<&Abilities>,
        max_stat: u32,
    ) -> bool {
        let sample_facility = self.prototype_entries[prototype.index()].sample_facility.as_ref();
        sample_facility.is_none_or(|facility| facility.is_useful_to(abilities, max_stat))
    }

    /// Returns the sum of the fame of all venues.
    pub fn total_fame(&self) -> i64 {
        self.total_fame
    }

    /// Rebuilds the per-prototype data from `catalog`, and returns whether the served needs of an existing
    /// venue changed. Call before the first `update_entry`, and with each new catalog.
    pub fn load_catalog(&mut self, catalog: &Catalog) -> bool {
        let old_entries = std::mem::take(&mut self.prototype_entries);
        self.venue_count_by_need = vec![0; catalog.needs.iter().count()];
        self.any_need_venue_count = 0;
        self.venue_count = 0;
        let mut have_needs_changed = false;
        for (prototype, catalog_entry) in catalog.facilities.iter() {
            let served_needs = ServedNeeds::new(prototype, catalog);
            let old_entry = old_entries.get(prototype.index()).filter(|entry| entry.venue_count > 0);
            have_needs_changed |= old_entry.is_some_and(|entry| entry.served_needs != served_needs);
            let facility = facilities::create_facility(&catalog_entry.def, &[]);
            let sample_facility = (!facility.is_useful_to(None, 0)).then_some(facility);
            self.prototype_entries.push(PrototypeEntry { served_needs, venue_count: 0, sample_facility });
            self.adjust_venue_counts(prototype, old_entry.map_or(0, |entry| entry.venue_count));
        }
        have_needs_changed
    }

    /// Creates or updates the entry of `id` from `facility`, keeping its reservations. `instance` is `None`
    /// if the facility was removed.
    pub fn update_entry(
        &mut self,
        id: FacilityId,
        instance: Option<&FacilityInstance>,
        facility: &dyn Facility,
        catalog: &Catalog,
    ) {
        let index = id.index();
        let reservation_count = self.get_reservation_count(id);
        if index >= self.entries.len() {
            self.entries.resize(index + 1, VenueEntry::default());
            self.prototypes.resize(index + 1, None);
            self.capacity_and_fame.resize(index + 1, (0, 0));
        }
        let offer = facility.offer();
        let (capacity, fame) =
            offer.map_or((0, 0), |offer| (facility.capacity().try_into().unwrap_or(i32::MAX), offer.fame));
        let (fee, appeal) = offer
            .map_or((Gold(0), 0), |offer| (offer.fee, appeal::compute_appeal(offer, &catalog.rules.appeal)));
        self.entries[index] = VenueEntry { fee, appeal, free_capacity: capacity - reservation_count as i32 };
        let (_, old_fame) = std::mem::replace(&mut self.capacity_and_fame[index], (capacity, fame));
        self.total_fame += fame - old_fame;
        let prototype = offer.and(instance).map(|instance| instance.prototype);
        if let Some(new_prototype) = prototype {
            self.adjust_venue_counts(new_prototype, 1);
        }
        if let Some(old_prototype) = std::mem::replace(&mut self.prototypes[index], prototype) {
            self.adjust_venue_counts(old_prototype, -1);
        }
    }

    /// Reserves one unit of the capacity of `id`, without checking that one is free.
    pub fn add_reservation(&mut self, id: FacilityId) {
        self.entries[id.index()].free_capacity -= 1;
    }

    /// Reverses one `add_reservation`.
    pub fn release_reservation(&mut self, id: FacilityId) {
        self.entries[id.index()].free_capacity += 1;
    }

    fn adjust_venue_counts(&mut self, prototype: FacilityTypeId, delta: isize) {
        let entry = &mut self.prototype_entries[prototype.index()];
        entry.venue_count += delta;
        self.venue_count += delta;
        match entry.served_needs.listed() {
            None => self.any_need_venue_count += delta,
            Some(needs) => {
                for need in needs {
                    self.venue_count_by_need[need.index()] += delta;
                }
            }
        }
    }
}
