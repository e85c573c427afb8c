//! Collision groups and sensors: from a thing's definition to the model, and back.

use super::World;
use super::lookup::Place;
use crate::model::{CollisionFilter, GroupNames, Id};
use crate::scene::{BodyDef, Definition, ParticleDef, PlaneDef, SurfaceDef};

/// Runs `$then` with the named fields of a definition, if it is of a thing that can touch.
macro_rules! with_fields {
    ($definition:expr, [$($field:ident),+], $then:expr) => {
        if let Definition::Plane(PlaneDef { $($field,)+ .. })
        | Definition::Particle(ParticleDef { $($field,)+ .. })
        | Definition::Body(BodyDef { $($field,)+ .. })
        | Definition::Surface(SurfaceDef { $($field,)+ .. }) = $definition
        {
            $then
        }
    };
}

impl World {
    pub(super) fn put_filter(&mut self, id: Id, definition: &Definition) {
        with_fields!(definition, [groups, ignores, collides_with, reports_contacts], {
            let filter = CollisionFilter {
                groups: GroupNames::new(groups),
                ignores: GroupNames::new(ignores),
                collides_with: collides_with.as_deref().map(GroupNames::new),
                is_sensor: matches!(definition, Definition::Body(body) if body.sensor),
                reports_contacts: *reports_contacts,
            };
            self.model.filters.set(id, filter);
        });
    }

    pub(super) fn show_filter(&self, id: Id, definition: &mut Definition) {
        let Some(filter) = self.model.filters.get(id) else { return };
        if let Definition::Body(body) = definition {
            body.sensor = filter.is_sensor;
        }
        with_fields!(definition, [groups, ignores, collides_with, reports_contacts], {
            (*groups, *ignores) = (filter.groups.names().to_vec(), filter.ignores.names().to_vec());
            *collides_with = filter.collides_with.as_ref().map(|only| only.names().to_vec());
            *reports_contacts = filter.reports_contacts;
        });
    }

    /// Whether a thing is a sensor that no force moves, with nothing attached. No edit to it need wake anything.
    pub(super) fn is_inert(&self, place: Place) -> bool {
        self.model.filters.is_sensor(place.id)
            && self.model.movers.fixed[place.index]
            && self.attached(place).len() == 1
    }
}
