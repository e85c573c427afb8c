//! Springs, as coils, and joints.

use glam::DVec3;

use super::color::Color;
use super::objects::Moment;
use super::polygon::{HalfSpace, circle};
use super::solids::{Brush, Finish};
use crate::dynamics::{Joint, JointKind, NONE, Spring};

/// With more springs than this, coils are a tangle.
const MOST_COILS: usize = 80;

/// With more links than this, each is a hard, thin line.
const MOST_SMOOTH: usize = 1500;

const MOST_TURNS: usize = 9;
const SEGMENTS_PER_TURN: usize = 14;

/// The share of a spring's length that is straight at each end.
const LEAD: f64 = 0.1;

/// Draws every spring and joint.
pub fn draw(moment: &Moment, brush: &mut Brush) {
    let (model, colors) = (moment.model, moment.colors);
    let plain = model.springs.len() + model.joints.len() > MOST_SMOOTH;
    let frustum = brush.view.frustum(0.0);
    for spring in &model.springs {
        let Some(color) = colors.of(spring.id, colors.palette.link) else { continue };
        let ends = spring.ends.each_ref().map(|end| brush.view.locate(moment.point(end)));
        if plain {
            hairline(brush, &frustum, ends, color);
        } else if model.springs.len() > MOST_COILS {
            brush.line(ends, 1.0, color);
        } else {
            coil(brush, spring, ends, color);
        }
    }
    for joint in &model.joints {
        let Some(color) = colors.of(joint.id, colors.palette.link) else { continue };
        let ends = joint.ends.each_ref().map(|end| brush.view.locate(moment.point(end)));
        let centers = [0, 1].map(|side| match joint.ends[side].mover {
            NONE => ends[side],
            mover => brush.view.locate(moment.position(mover as usize)),
        });
        if plain {
            hairline(brush, &frustum, centers, color);
        } else {
            let axis = brush.view.rotation * (moment.orientation(joint.ends[1].mover) * joint.frames[1] * DVec3::Z);
            linkage(brush, joint, ends, centers, axis, color);
        }
    }
}

#[inline]
fn hairline(brush: &mut Brush, frustum: &[HalfSpace], ends: [DVec3; 2], color: Color) {
    let view = &brush.view;
    let mut screen = ends.map(|end| view.project(end));
    let is_inside = |side: usize| {
        let pixel = screen[side].truncate();
        frustum[0].height_of(ends[side]) > 0.0 && pixel.min_element() >= 0.0 && pixel.cmplt(view.size).all()
    };
    if !(is_inside(0) && is_inside(1)) {
        let Some(ends) = frustum.iter().try_fold(ends, |ends, side| side.clip_segment(ends)) else { return };
        screen = ends.map(|end| view.project(end));
    }
    brush.raster.hairline(screen, color);
}

/// A stud where a link pivots or is fixed to the world.
fn pin(brush: &mut Brush, at: DVec3, color: Color) {
    brush.ball(at, 4.0 * brush.view.ratio, Finish { color, outline: None, marked: false }, None);
}

fn coil(brush: &mut Brush, spring: &Spring, [start, end]: [DVec3; 2], color: Color) {
    let ratio = brush.view.ratio;
    let radius = (0.08 * spring.rest_length * brush.view.zoom).max(3.0 * ratio).min(14.0 * ratio);
    let axis = (end - start).normalize_or(DVec3::X);
    let across = axis.cross(DVec3::Z).normalize_or(DVec3::X);
    // Leaning each turn a little makes it read as a loop, even from straight beside it.
    let toward = axis.cross(across) + axis * 0.22;
    // A spring that is small on the screen gets fewer turns, so that they do not run together.
    let turns = ((spring.rest_length * brush.view.zoom / (6.0 * ratio)) as usize).clamp(4, MOST_TURNS);
    let (mut from, count) = (start, turns * SEGMENTS_PER_TURN);
    for step in 0..=count {
        let spoke = circle(SEGMENTS_PER_TURN).nth(step % SEGMENTS_PER_TURN).unwrap_or_default();
        let taper = (step.min(count - step) as f64 / 3.0).min(1.0);
        let share = LEAD + (1.0 - 2.0 * LEAD) * step as f64 / count as f64;
        let to = start.lerp(end, share) + (across * spoke.y + toward * spoke.x) * radius * taper;
        brush.line([from, to], 1.6, color.lit(1.0 + 0.22 * (toward.z * spoke.x) as f32));
        from = to;
    }
    brush.line([from, end], 1.6, color);
    if spring.ends[1].mover == NONE {
        pin(brush, end, color);
    }
}

/// A slack rope hangs in a parabola, whose length is about d + 8 s² / 3d for a span d and a sag s.
fn rope(brush: &mut Brush, length: f64, [start, end]: [DVec3; 2], color: Color) {
    const SEGMENTS: usize = 20;
    let span = start.distance(end);
    let slack = (length - span).max(0.0);
    let sag = brush.view.rotation * DVec3::NEG_Z * (3.0 / 8.0 * span * slack).sqrt().max(slack / 2.0);
    let at = |step: usize| {
        let share = step as f64 / SEGMENTS as f64;
        start.lerp(end, share) + sag * 4.0 * share * (1.0 - share)
    };
    (0..SEGMENTS).for_each(|step| brush.line([at(step), at(step + 1)], 1.5, color));
}

fn linkage(brush: &mut Brush, joint: &Joint, ends: [DVec3; 2], centers: [DVec3; 2], axis: DVec3, color: Color) {
    let (zoom, ratio) = (brush.view.zoom, brush.view.ratio);
    match joint.kind {
        JointKind::Rod => brush.line(ends, 2.5, color),
        JointKind::Rope => rope(brush, joint.length * zoom, ends, color),
        JointKind::Weld => return brush.line(centers, 4.0, color),
        JointKind::Ball => {}
        JointKind::Hinge => brush.line([-12.0, 12.0].map(|reach| ends[1] + axis * reach * ratio), 3.0, color),
        JointKind::Slider => {
            let reach = (ends[0] - ends[1]).length() + 60.0 * ratio;
            let rail = joint.limits.map_or([-reach, reach], |limits| limits.map(|limit| limit * zoom));
            let bound = 4.0 * brush.view.size.max_element() + reach;
            brush.line(rail.map(|offset| ends[1] + axis * offset.max(-bound).min(bound)), 3.0, color);
        }
    }
    let pivots = !matches!(joint.kind, JointKind::Rod | JointKind::Rope);
    if pivots {
        brush.line([centers[0], ends[0]], 2.5, color);
        brush.line([centers[1], ends[1]], 2.5, color);
    }
    if pivots || joint.ends[1].mover == NONE {
        pin(brush, ends[1], color);
    }
}
