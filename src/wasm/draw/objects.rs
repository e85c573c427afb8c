//! Particles and bodies: where they are between two steps, drawing them, and finding the one under a pointer.

use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

use super::color::{Color, Colors};
use super::solids::{Brush, Finish};
use super::view::View;
use crate::dynamics::{End, Id, Model, Movers, NONE};
use crate::geometry::{Convex, Pose};
use crate::lanes::Lane;

/// With more movers than this, outlines and smooth shadows cost more than they add.
const CROWD: usize = 400;

/// With more than this, sorting by depth costs more than the hidden pixels that it saves.
const MOST_SORTED: usize = 12_000;

/// The least radius drawn, in CSS pixels, so that a point can be seen: alone, and in a crowd.
const LEAST_RADIUS: [f64; 2] = [4.0, 0.75];

/// Below this radius in pixels, shading cannot be seen.
const SPECK_RADIUS: f64 = 2.0;

/// A world as one frame shows it.
pub struct Moment<'a> {
    pub model: &'a Model,
    pub colors: &'a Colors,
    /// How far it is from the state before the last step (0) to the present one (1).
    pub fraction: f64,
}

impl Moment<'_> {
    /// Whether there are so many movers that each is drawn plainly.
    pub fn is_crowd(&self) -> bool {
        self.model.movers.len() > CROWD
    }

    /// A mover's centre of mass.
    #[inline(always)]
    pub fn position(&self, index: usize) -> DVec3 {
        self.model.movers.previous_position[index].lerp(self.model.movers.position[index], self.fraction)
    }

    /// A mover's orientation. The world, at [`NONE`], has none.
    pub fn orientation(&self, index: u32) -> DQuat {
        let rigid = self.model.movers.rigid.get(index as usize).and_then(Option::as_ref);
        rigid.map_or(DQuat::IDENTITY, |rigid| rigid.previous.orientation.lerp(rigid.spin.orientation, self.fraction))
    }

    /// The world point where a link is attached.
    #[inline]
    pub fn point(&self, end: &End) -> DVec3 {
        match end.mover {
            NONE => end.anchor,
            mover if end.anchor == DVec3::ZERO => self.position(mover as usize),
            mover => self.position(mover as usize) + self.orientation(mover) * end.anchor,
        }
    }

    /// A mover's colour, unless it is hidden.
    #[inline(always)]
    pub fn color(&self, index: usize) -> Option<Color> {
        let (movers, palette) = (&self.model.movers, &self.colors.palette);
        let usual = match movers.rigid[index] {
            None if movers.fixed[index] => palette.link,
            None => palette.particle,
            Some(_) if movers.fixed[index] => palette.fixed,
            Some(_) => palette.bodies[movers.id[index] as usize % palette.bodies.len()],
        };
        self.colors.of(movers.id[index], usual)
    }

    /// The least radius drawn, in view space.
    pub fn least_radius(&self, view: &View) -> f64 {
        LEAST_RADIUS[usize::from(self.is_crowd())] * view.ratio
    }

    /// Draws every mover. `order` is scratch space.
    pub fn draw_movers(&self, brush: &mut Brush, selected: Id, order: &mut Vec<u64>) {
        let count = self.model.movers.len();
        order.clear();
        if count > MOST_SORTED {
            self.draw_each(brush, 0..count, selected);
        } else {
            // A crowd goes near to far, which shades fewer pixels; a few go far to near, which blends their edges.
            let away = brush.view.rotation.row(2) * if self.is_crowd() { 1.0 } else { -1.0 };
            let key = |index: usize| {
                let depth = (self.position(index) - brush.view.target).dot(away) * brush.view.zoom;
                ((depth * 16.0 + f64::from(u32::MAX / 2)) as u32 as u64) << 32 | index as u64
            };
            order.extend((0..count).map(key));
            order.sort_unstable();
            self.draw_each(brush, order.iter().map(|&key| key as u32 as usize), selected);
        }
        brush.finish_outlines();
    }

    #[inline(never)]
    fn draw_each(&self, brush: &mut Brush, movers: impl Iterator<Item = usize>, selected: Id) {
        let (Movers { id, radius, .. }, view) = (&self.model.movers, brush.view);
        let (least, is_crowd) = (self.least_radius(&view), self.is_crowd());
        for index in movers {
            let Some(color) = self.color(index) else { continue };
            let (center, radius) = (view.locate(self.position(index)), (radius[index] * view.zoom).at_least(least));
            let (pixels, is_selected) = (radius * view.magnification(center), id[index] == selected);
            if pixels > 0.0 && pixels < SPECK_RADIUS && !is_selected {
                // A few tones keep a dense cloud from turning into one flat blot.
                let tone = 0.8 + 0.05 * (id[index] % 8) as f32;
                let side = (2.0 * pixels.at_least(least) + 0.5) as i32 as usize;
                brush.raster.speck(view.project(center), side, color.lit(tone));
            } else if view.may_show(center, radius + least) && !(is_crowd && brush.hides(center, radius + least)) {
                self.draw_solid(brush, index, (center, radius), color, is_selected);
            }
        }
    }

    #[inline(never)]
    fn draw_solid(
        &self,
        brush: &mut Brush,
        index: usize,
        (center, radius): (DVec3, f64),
        color: Color,
        selected: bool,
    ) {
        let (movers, palette, view) = (&self.model.movers, &self.colors.palette, brush.view);
        let outline = if selected {
            Some((palette.selection, 2.0 * view.ratio))
        } else {
            let edge = if color == palette.fixed { palette.terrain_edge } else { color.lit(0.66) };
            (!self.is_crowd()).then_some((edge, view.ratio.max(1.2)))
        };
        let finish = Finish { color, outline, marked: !movers.fixed[index] };
        let Some(rigid) = &movers.rigid[index] else { return brush.ball(center, radius, finish, None) };
        let rotation = view.rotation * DMat3::from_quat(self.orientation(index as u32));
        let least = self.least_radius(&view);
        // Balls alone, as point masses are, need a frame to show that they are one body.
        let loose = rigid.shape.parts.iter().all(|part| matches!(part.convex, Convex::Sphere { .. }));
        for part in &rigid.shape.parts {
            let position = center + rotation * part.pose.position * view.zoom;
            if loose && position != center {
                brush.line([center, position], 2.5, palette.link);
            }
            if part.convex.bounding_radius() * view.zoom < least {
                brush.ball(position, least, finish, None);
            } else {
                brush.solid(&part.convex, &Pose { position, rotation: rotation * part.pose.rotation }, finish);
            }
        }
    }

    /// The mover that a pixel shows and the world point there; or else the nearest small one within `slop` pixels.
    ///
    /// Each mover is drawn into an image of that one pixel, so what is picked is exactly what is seen.
    pub fn pick(&self, brush: &mut Brush, view: &View, pixel: DVec2, slop: f64) -> Option<(usize, DVec3)> {
        let keyhole = View { center: view.center - pixel + 0.5, size: DVec2::ONE, ..*view };
        brush.begin(keyhole);
        let (mut hit, mut depth) = (None, f32::INFINITY);
        let (mut near_miss, mut least_gap) = (None, slop);
        for index in (0..self.model.movers.len()).filter(|&index| self.color(index).is_some()) {
            self.draw_each(brush, index..index + 1, 0);
            if brush.raster.depths[0] < depth {
                depth = brush.raster.depths[0];
                hit = Some((index, keyhole.unproject(DVec3::new(0.5, 0.5, depth.into()))));
            }
            let center = view.locate(self.position(index));
            let radius = self.model.movers.radius[index] * view.zoom * view.magnification(center);
            let gap = view.project(center).xy().distance(pixel) - radius;
            if view.near().height_of(center) > 0.0 && radius < 1.5 * slop && gap < least_gap {
                (near_miss, least_gap) = (Some((index, self.position(index))), gap);
            }
        }
        hit.or(near_miss)
    }
}
