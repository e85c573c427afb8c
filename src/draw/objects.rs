//! Particles and bodies: where they are between two steps, and drawing them.

use std::ops::Range;

use glam::{DQuat, DVec3, Vec3A};
use wide::f32x4;

use super::color::{Color, Colors};
use super::raster::{ROUNDER, Sprite};
use super::solids::{BATCH, Renderer, Style};
use super::view::View;
use crate::geometry::{Convex, Pose};
use crate::lanes::Lane;
use crate::model::{End, Id, Kinematics, Model, NONE};

/// With more movers than this, outlines and smooth shadows cost more than they add.
const CROWD: usize = 400;

/// With more than this, sorting by depth costs more than the hidden pixels that it saves.
const MOST_SORTED: usize = 12_000;

/// Steps in a pixel of depth, for sorting. Movers within one step keep their order, so that they do not flicker.
const DEPTH_STEPS: f32 = 16.0;

/// The least radius drawn, in CSS pixels, so that a point can be seen: alone, and in a crowd.
const LEAST_RADIUS: [f32; 2] = [4.0, 0.75];

/// Below this radius in pixels, shading cannot be seen.
const SPRITE_RADIUS: f32 = 2.0;

/// Whether there are so many movers that each is drawn plainly.
pub fn is_crowd(model: &Model) -> bool {
    model.movers.len() > CROWD
}

/// A world as one frame shows it.
pub struct RenderState<'a> {
    pub model: &'a Model,
    pub colors: &'a Colors,
    /// How far it is from the state before the last step (0) to the present one (1).
    pub fraction: f64,
}

impl RenderState<'_> {
    /// A mover's centre of mass.
    pub fn position(&self, index: usize) -> DVec3 {
        self.model.movers.previous_position[index].lerp(self.model.movers.position[index], self.fraction)
    }

    /// A mover's orientation. The world, at [`NONE`], has none.
    pub fn orientation(&self, index: u32) -> DQuat {
        let rigid = self.model.movers.rigid.get(index as usize).and_then(Option::as_ref);
        rigid.map_or(DQuat::IDENTITY, |rigid| rigid.previous.orientation.lerp(rigid.spin.orientation, self.fraction))
    }

    /// A mover's frame, or the world's.
    pub fn pose(&self, index: u32) -> Pose {
        Pose::new(if index == NONE { DVec3::ZERO } else { self.position(index as usize) }, self.orientation(index))
    }

    /// The same, standing still.
    pub fn kinematics(&self, index: u32) -> Kinematics {
        let position = if index == NONE { DVec3::ZERO } else { self.position(index as usize) };
        Kinematics { position, orientation: self.orientation(index), ..Kinematics::default() }
    }

    /// The shift that brings a mark from inside a mover to in front of it. With perspective it would show, and is none.
    pub fn forward(&self, view: &View, index: u32) -> Vec3A {
        let radius = self.model.movers.radius.get(index as usize).filter(|_| !view.has_perspective());
        radius.map_or(Vec3A::ZERO, |&radius| Vec3A::NEG_Z * view.length(radius))
    }

    /// The world point where a link is attached.
    pub fn point(&self, end: &End) -> DVec3 {
        if end.mover != NONE && end.anchor == DVec3::ZERO {
            return self.position(end.mover as usize);
        }
        self.pose(end.mover).to_world(end.anchor)
    }

    /// Visits each solid of a mover, with its frame in the world.
    pub fn each_solid(&self, index: usize, mut visit: impl FnMut(&Convex, &Pose)) {
        let (movers, pose) = (&self.model.movers, self.pose(index as u32));
        match &movers.rigid[index] {
            Some(rigid) => rigid.shape.parts.iter().for_each(|part| visit(&part.convex, &pose.compose(&part.pose))),
            None => visit(&Convex::Sphere { radius: movers.radius[index] }, &pose),
        }
    }

    /// The low and high corners of a box around the movers, links and surfaces, if there are any.
    pub fn bounds(&self) -> Option<[DVec3; 2]> {
        let (Model { movers, springs, .. }, joints) = (self.model, self.model.stated_joints());
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let mut include = |(from, to)| (low, high) = (low.min(from), high.max(to));
        for index in 0..movers.len() {
            self.each_solid(index, |convex, pose| include(convex.extent(pose)));
        }
        springs.iter().map(|spring| self.point(&spring.ends[1])).for_each(|point| include((point, point)));
        for joint in joints {
            let Some(wire) = joint.wire() else {
                for (index, end) in joint.ends.iter().enumerate() {
                    let radius = joint.stops().get(index).map_or(0.0, |stop| stop.radius);
                    include((self.point(end) - radius, self.point(end) + radius));
                }
                continue;
            };
            let (pose, anchor) = (self.pose(joint.ends[1].mover), joint.ends[1].anchor);
            wire.outline.iter().map(|point| pose.to_world(anchor + point)).for_each(|point| include((point, point)));
        }
        self.model.surfaces.iter().for_each(|surface| include(surface.sheet.extent()));
        (low.x <= high.x).then_some([low, high])
    }

    /// Whether a mover is a body of balls alone, as point masses are, which needs a frame to show that it is one.
    pub fn is_loose(&self, index: usize) -> bool {
        let rigid = self.model.movers.rigid[index].as_ref();
        rigid.is_some_and(|rigid| rigid.shape.parts.iter().all(|part| matches!(part.convex, Convex::Sphere { .. })))
    }

    /// Whether a thing has not been hidden.
    pub fn shows(&self, id: Id) -> bool {
        self.colors.of(id, Color::WHITE).is_some()
    }

    /// A mover's colour, unless it is hidden.
    fn color(&self, index: usize) -> Option<Color> {
        let (movers, palette) = (&self.model.movers, &self.colors.palette);
        let usual = match movers.rigid[index] {
            None if movers.fixed[index] => palette.link,
            None => palette.particle,
            Some(_) if self.model.filters.is_sensor(movers.id[index]) => palette.bodies[1],
            Some(_) if movers.fixed[index] => palette.fixed,
            Some(_) => palette.bodies[movers.id[index] as usize % palette.bodies.len()],
        };
        self.colors.of(movers.id[index], usual)
    }

    /// The least radius drawn, in view space.
    pub fn least_radius(&self, view: &View) -> f32 {
        LEAST_RADIUS[usize::from(is_crowd(self.model))] * view.ratio
    }

    /// Draws some movers, but for the sensors among them.
    pub fn draw_movers(&self, renderer: &mut Renderer, movers: Range<usize>, selected: Id) {
        for start in movers.clone().step_by(BATCH) {
            let end = movers.end.min(start + BATCH);
            self.draw_sprites(renderer, start..end, selected);
            if end < movers.end && movers.len() <= MOST_SORTED {
                continue;
            }
            // A crowd goes near to far, which shades fewer pixels; a few go far to near, which blends their edges.
            let mut waiting = std::mem::take(&mut renderer.waiting);
            waiting.sort_by_cached_key(|(center, _)| {
                let depth = (center.z * DEPTH_STEPS) as i32;
                if is_crowd(self.model) { depth } else { !depth }
            });
            for (center, index) in waiting.drain(..) {
                self.draw_solids(renderer, index, center, selected);
            }
            renderer.waiting = waiting;
        }
        renderer.finish_outlines();
    }

    /// Of up to [`BATCH`] movers, draws those that are too small to have a shape, and leaves the others waiting.
    fn draw_sprites(&self, renderer: &mut Renderer, batch: Range<usize>, selected: Id) {
        let (movers, view) = (&self.model.movers, &renderer.view);
        let least = f32x4::splat(self.least_radius(view));
        let places = movers.previous_position[batch.clone()].iter().zip(&movers.position[batch.clone()]);
        for (((from, to), &radius), sprite) in places.zip(&movers.radius[batch.clone()]).zip(&mut renderer.sprites) {
            let center = view.locate_between(from, to, self.fraction);
            let pixels = f32x4::splat(view.length(radius)).at_least(least) * view.magnification(center);
            let side = pixels.at_least(least) * 2.0 + ROUNDER - ROUNDER;
            let is_sprite = pixels.simd_gt(f32x4::ZERO) & pixels.simd_lt(f32x4::splat(SPRITE_RADIUS));
            *sprite = (Sprite::new(view.project(center), side & is_sprite), center);
        }
        for ((sprite, center), index) in renderer.sprites.iter().zip(batch) {
            let id = movers.id[index];
            if self.model.filters.is_sensor(id) {
                continue;
            } else if sprite.side == 0 || id == selected {
                renderer.waiting.push((*center, index));
            } else if renderer.raster.shows(sprite)
                && let Some(color) = self.color(index)
            {
                // A few tones keep a dense cloud from turning into one flat blot.
                renderer.raster.sprite(sprite, color.lit(0.8 + 0.05 * (id % 8) as f32));
            }
        }
    }

    /// Draws a mover, if any of the ball that holds it can be seen.
    pub(super) fn draw_solids(&self, renderer: &mut Renderer, index: usize, center: Vec3A, selected: Id) {
        let (movers, palette, view) = (&self.model.movers, &self.colors.palette, &renderer.view);
        let least = self.least_radius(view);
        if renderer.hides(center, view.length(movers.radius[index]) + least) {
            return;
        }
        let Some(color) = self.color(index) else { return };
        let outline = if movers.id[index] == selected {
            Some((palette.selection, 2.0 * view.ratio))
        } else {
            let edge = if color == palette.fixed { palette.terrain_edge } else { color.lit(0.66) };
            (!is_crowd(self.model)).then_some((edge, view.ratio.max(1.2)))
        };
        let rigid = movers.rigid[index].as_ref();
        let style = Style { color, outline, marked: rigid.is_some() && !movers.fixed[index] };
        let loose = self.is_loose(index);
        self.each_solid(index, |convex, pose| {
            let frame = renderer.view.place(pose);
            if loose && frame.translation.distance_squared(center) > 0.01 {
                renderer.line(center, frame.translation, 2.5, palette.link);
            }
            if renderer.view.length(convex.bounding_radius()) < least {
                renderer.ball(frame.translation, least, &style);
            } else {
                renderer.solid(convex, &frame, &style);
            }
        });
    }
}
