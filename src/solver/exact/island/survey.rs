//! Lists the constraints that hold in the present state.

use glam::DVec3;

use super::Island;
use super::constraint::{Constraint, Reading, Source};
use super::members::{Frame, Members};
use super::pair::{ContactPair, Force, Tracked};
use crate::constraints::RowKind;
use crate::extremes::Extremes;
use crate::geometry::{Pose, Query, Touch};
use crate::laws::System;
use crate::solver::precision::SHORTEST_FLIGHT;

impl Island {
    /// A point this close is held even if it does not quite touch: it is twice the height a t² / 8 of the shortest flight.
    pub fn gathering_distance(&self) -> f64 {
        let flight = SHORTEST_FLIGHT * self.h;
        self.precision.touch + 0.25 * self.members.largest_acceleration * flight * flight
    }

    /// The query for a pair whose sides are in these frames.
    pub fn query(&self, margin: f64, [a, b]: [&Frame; 2]) -> Query {
        Query { margin, tolerance: self.precision.touch, travel: (a.at.velocity - b.at.velocity) * self.h }
    }

    /// The present poses of a pair's sides.
    pub fn poses_of(&self, pair: &ContactPair) -> [Pose; 2] {
        pair.sides.each_ref().map(|side| side.pose(&self.members.frames[side.node].pose))
    }

    pub fn survey(&mut self, system: System) {
        self.constraints.clear();
        if self.is_bare() {
            return;
        }
        let (time, margins) = (self.members.time(), (self.precision.touch, self.still()));
        let Members { frames, loads, state, rates, driven, given, largest_acceleration, .. } = &mut self.members;
        Frame::fill(frames, loads, state, (system, driven, time));
        loads.count_turns(system, time, state);
        loads.hold_springs(system, time, state, margins);
        loads.evaluate(system, time, state, rates);
        *largest_acceleration = rates.acceleration.iter().map(|a| a.length_squared()).fold(0.0, f64::larger).sqrt();
        given.clear();
        given.extend(driven.iter().map(|&id| Members::dressed(system.model.given_at(id, time))));
        for (given, frame) in given.iter().zip(&frames[loads.members.len() + 1..]) {
            let beside = |position: &DVec3| given.velocity_at(position - frame.at.position).length();
            *largest_acceleration =
                state.position[..loads.members.len()].iter().map(beside).fold(*largest_acceleration, f64::larger);
        }
        self.meter.charge(10, self.members.frames.len());
        self.gather(system, self.gathering_distance());
    }

    /// Brings up to date the manifold and the clearance of each pair that may be within `distance`.
    fn measure_pairs(&mut self, distance: f64) {
        for index in 0..self.pairs.len() {
            let pair = &self.pairs[index];
            if pair.clearance.0 > distance || self.meter.is_spent() {
                continue;
            }
            if pair.on_sheet.is_some() {
                self.measure_sheet(index, distance);
            } else if pair.is_on_mesh() {
                self.measure_mesh(index, distance);
            } else if !pair.fresh {
                let query = self.query(distance, pair.nodes().map(|node| &self.members.frames[node]));
                let poses = self.poses_of(pair);
                self.pairs[index].collide(&poses, &query, &self.meter);
            }
            let pair = &mut self.pairs[index];
            (pair.clearance, pair.fresh) = ((pair.manifold.separation, pair.manifold.normal), true);
        }
    }

    /// Lists the joints' rows, and the stops and contact points within `distance`.
    pub fn gather(&mut self, system: System, distance: f64) {
        self.constraints.clear();
        for (index, joint) in self.joints.iter().enumerate() {
            for (slot, row) in joint
                .rows((system, &self.members.loads, self.members.time()), &self.members.frames)
                .into_iter()
                .enumerate()
            {
                let (reading, force) =
                    (Reading::of_row(row), Force { normal: joint.forces.along[slot], friction: DVec3::ZERO });
                let holds = match reading.row.kind {
                    RowKind::Friction => joint.friction.is_some(),
                    kind => !kind.is_one_way() || reading.row.gap * reading.lever(self.precision.size) <= distance,
                };
                if holds {
                    let source = Source::Joint { joint: index, slot };
                    self.constraints.push(Constraint::new(source, joint.nodes().collect(), reading, force));
                }
            }
        }
        self.measure_pairs(distance);
        if self.choose_faces(distance) {
            self.measure_pairs(distance);
        }
        self.update_surfaces(system, distance);
        for (index, pair) in self.pairs.iter().enumerate() {
            if pair.clearance.0 > distance || self.meter.is_spent() {
                continue;
            }
            let nodes = pair.nodes();
            let frames = nodes.map(|node| &self.members.frames[node]);
            let poses = self.poses_of(pair);
            for (at, point) in pair.manifold.points.iter().enumerate().filter(|(_, point)| point.gap <= distance) {
                if pair.manifold.is_overrun(at, distance, [&pair.sides[0].convex, &pair.sides[1].convex]) {
                    continue;
                }
                let feature = self
                    .sheet_feature(pair, at)
                    .or_else(|| self.mesh_feature(index, at, &poses))
                    .unwrap_or_else(|| {
                        let [a, b] = &pair.sides;
                        Tracked::Convex(pair.manifold.feature(at, &a.convex, &poses[0], &b.convex, &poses[1]))
                    });
                let force = pair.held.iter().find(|held| held.0 == point.id).map_or_else(Force::default, |held| held.1);
                let reading =
                    Reading::of_point(Touch { gap: point.gap, normal: point.normal, position: point.position }, frames);
                let mut constraint = Constraint::new(
                    Source::Contact { pair: index, id: point.id, feature },
                    nodes.into(),
                    reading,
                    force,
                );
                constraint.has_friction = pair.surface.static_friction > 0.0 || pair.live_friction.is_some();
                if pair.surface.rolling_resistance > 0.0 {
                    constraint.rolling_radius =
                        point.rolling_radius([0, 1].map(|side| (&pair.sides[side].convex, &poses[side])));
                }
                self.constraints.push(constraint);
            }
        }
        self.meter.charge(10, self.constraints.len());
        self.classify();
    }

    /// Works out the live materials of the wires, and of the pairs within `distance`.
    pub fn update_surfaces(&mut self, system: System, distance: f64) {
        let members @ Members { loads, state, .. } = &self.members;
        for pair in self.pairs.iter_mut().filter(|pair| pair.live_friction.is_some() && pair.clearance.0 <= distance) {
            loads.in_circumstances(
                system,
                members.time(),
                |node| state.kinematics(node),
                |now| now.update_surface(pair.ids, &mut pair.surface),
            );
        }
        for wire in self.joints.iter_mut().filter(|wire| wire.live_friction.is_some()) {
            let (ids, at) = ([wire.ids[0], wire.joint.id], |node| state.kinematics(node));
            wire.friction = Some(loads.in_circumstances(system, members.time(), at, |now| now.friction(ids)));
        }
    }

    /// Finds each constraint's rates, and from them which take part in the next move and which pairs slide.
    pub fn classify(&mut self) {
        let still = self.still();
        self.spreading.forget();
        self.pairs.iter_mut().for_each(|pair| pair.slid = false);
        for constraint in &mut self.constraints {
            (constraint.rate, constraint.slip) = constraint.rate_and_slip(&constraint.start, &self.members.frames);
            // Each side counts by itself: a ball on a resting box has no acceleration relative to it.
            let closing = constraint.nodes.iter().zip(&constraint.start.row.jacobian).map(|(&node, wrench)| {
                let given = || {
                    self.members
                        .given(node)
                        .map(|given| -given.velocity.dot(wrench.linear) - given.angular_velocity.dot(wrench.angular))
                };
                let own = self.members.rates.acceleration.get(node).map(|a| -a.dot(wrench.linear));
                own.or_else(given).map_or(0.0, |closing| closing.larger(0.0))
            });
            let pressing = closing.sum();
            constraint.resting =
                self.precision.resting_speed(pressing, self.h).larger(still) / constraint.lever(self.precision.size);
            constraint.active = !constraint.kind().is_one_way() || constraint.rate.abs() <= constraint.resting;
            if let Some(pair) = constraint.pair().filter(|_| constraint.has_friction) {
                self.pairs[pair].slid |=
                    constraint.rate <= constraint.resting && constraint.slip.length_squared() > still * still;
            }
        }
        self.cover_floors();
        self.meter.charge(4, self.constraints.len());
    }
}
