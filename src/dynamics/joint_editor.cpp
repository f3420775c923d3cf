#include "dynamics/joint_editor.hpp"

#include <algorithm>

#include "dynamics/joint_fields.hpp"
#include "dynamics/joint_reading.hpp"
#include "dynamics/pair_filter.hpp"
#include "dynamics/sleep.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

Vec3d unit(const Vec3& axis, const char* field) {
  if (is_zero(raw(axis))) throw Error(std::string(field) + " must not be zero", field);
  return raw(direction(axis));
}

/// The rotation that takes the x and y axes to these two.
Quatd frame_with(const Vec3d& x, const Vec3d& y) {
  const Quatd swing = raw(Rotation::between(Vec3{1, 0, 0}, with_unit<double>(x)));
  const Vec3d local = unrotate(swing, y);
  return normalized(swing * rotation_by({portable::atan2(local.z, local.y), 0, 0}));
}

Quatd frame_rotation(const JointDef& def) {
  const Vec3d first = unit(def.axis, "axis");
  const Vec3d given = def.second_axis ? reject(unit(*def.second_axis, "second_axis"), first) : perpendicular(first);
  if (length(given) < (def.type == JointType::Universal ? 0.9999 : 1e-6))
    throw Error("second_axis must be at right angles to axis", "second_axis");
  const Vec3d second = normalized(given);
  return def.type == JointType::Universal ? frame_with(second, first) : frame_with(first, second);
}

bool has_two_anchors(JointType type) {
  return type == JointType::Distance || type == JointType::Rope || type == JointType::Pulley;
}

bool same_frames(const JointDef& x, const JointDef& y) {
  const auto fields = [](const JointDef& def) {
    return std::tie(def.type, def.between[0].id, def.between[1].id, def.anchor, def.anchors, def.axis, def.second_axis,
                    def.pulleys, def.ratio);
  };
  return fields(x) == fields(y) && to_si(x.offset) == to_si(y.offset);
}

/// Sets a's frame back to where b's would be at a coordinate of zero.
void apply_offset(const JointDef& def, JointData& data) {
  const Vec3d back{-to_si(def.offset), 0, 0};
  if (is_zero(back)) return;
  const bool turns = def.type == JointType::Hinge;
  data.linkage.frame_a = data.linkage.frame_a * (turns ? Transform{{}, rotation_by(back)} : Transform{back});
  if (turns) data.turns[0] = to_si(def.offset);
}

std::uint32_t body_of(const ObjectRef& ref) {
  if (ref.id.kind == ObjectKind::None) return no_index;
  if (ref.id.kind != ObjectKind::Body) throw Error("between must name two bodies, or a body and the world", "between");
  return ref.id.index;
}

bool can_be_geared(JointType type) { return type == JointType::Hinge || type == JointType::Slider; }

}  // namespace

JointData JointEditor::place(const JointDef& def) const {
  if (def.between[0].id == def.between[1].id) throw Error("between must name two different things", "between");
  JointData data;
  if (def.type == JointType::Gear) {
    check_gear(def);
    return data;
  }
  const Bodies& bodies = state_.bodies;
  const std::uint32_t a = body_of(def.between[0]);
  const std::uint32_t b = body_of(def.between[1]);
  const Vec3d anchor = def.anchor ? raw(*def.anchor) : bodies.frame(b == no_index ? a : b).position;
  const Quatd rotation = frame_rotation(def);
  const auto frame_on = [&](std::uint32_t body, int side) {
    const Transform& pose = exact::motion_or_world(bodies, body).pose;
    Vec3d point = has_two_anchors(def.type) && body != no_index ? pose.position : anchor;
    if (def.anchors) point = raw((*def.anchors)[side]);
    return Transform{pose.unapply(point), conjugate(pose.rotation) * rotation};
  };
  data.linkage = {a, b, frame_on(a, 0), frame_on(b, 1)};
  apply_offset(def, data);
  if (has_two_anchors(def.type)) data.zero = length(exact::frames_of(bodies, data.linkage).gap);
  if (def.type == JointType::Distance && data.zero < 1e-9)
    throw Error("the two anchors of a distance joint coincide; give anchors, or use a ball joint", "anchors");
  return data;
}

void JointEditor::check_gear(const JointDef& def) const {
  for (const ObjectRef& end : def.between)
    if (end.id.kind != ObjectKind::Joint || !can_be_geared(joints_.definitions[end.id.index]->type))
      throw Error("between must name two joints for a gear, each a hinge or a slider", "between");
}

std::uint32_t JointEditor::add(const JointDef& def, std::uint64_t serial) {
  validate(def);
  const JointData data = place(def);
  const JointRecipe recipe = recipe_for(def, data.zero);
  const std::uint32_t joint = joints_.slots.take(serial);
  attach(joint, def, data, recipe);
  return joint;
}

void JointEditor::redefine(std::uint32_t joint, const JointDef& def) {
  validate(def);
  if (same_frames(def, joints_.definitions[joint].whole())) {
    const JointRecipe recipe = recipe_for(def, joints_.data[joint].zero);
    if (def.collide != joints_.data[joint].collide) {
      list(joint, false);
      joints_.data[joint].collide = def.collide;
      list(joint, true);
    }
    write(joint, def, recipe);
    return;
  }
  if (def.between[0].id == joints_.id(joint) || def.between[1].id == joints_.id(joint) || !gears_on(joint).empty())
    throw Error("a joint with a gear on it cannot be made anew; remove the gear first");
  const JointData data = place(def);
  const JointRecipe recipe = recipe_for(def, data.zero);
  list(joint, false);
  joints_.dead_rows += joints_.data[joint].row_count;
  attach(joint, def, data, recipe);
}

void JointEditor::attach(std::uint32_t joint, const JointDef& def, const JointData& data, const JointRecipe& recipe) {
  grow_to(joints_.data, joint) = data;
  joints_.data[joint].collide = def.collide;
  JointExtras extras{.ratio = def.ratio};
  if (def.pulleys) std::ranges::transform(*def.pulleys, extras.pulleys.begin(), raw<Length>);
  joints_.gears.erase(joint);
  if (def.type == JointType::Gear) {
    extras.geared = {def.between[0].id.index, def.between[1].id.index};
    joints_.gears.insert(joint);
  }
  joints_.extras.set(joint, extras);
  write(joint, def, recipe);
  if (recipe.coordinate == Measure::Gear || recipe.coordinate == Measure::Pulley)
    joints_.data[joint].zero += exact::read(state_, joint, recipe.coordinate).value;
  list(joint, true);
}

void JointEditor::write(std::uint32_t joint, const JointDef& def, const JointRecipe& recipe) {
  JointData& data = joints_.data[joint];
  const std::span<JointRow> rows = joints_.rows_of(joint);
  const auto alike = [](const JointRow& x, const JointRow& y) { return x.measure == y.measure && x.law == y.law; };
  if (data.pinned == recipe.pinned && std::ranges::equal(rows, recipe.rows, alike)) {
    // New numbers for the same rows, as a controller sends in every step, need no new plan and keep their loads.
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].force = std::exchange(rows[i], recipe.rows[i]).force;
  } else {
    joints_.dead_rows += data.row_count;
    data.first_row = size_of(joints_.rows);
    data.row_count = static_cast<std::uint8_t>(recipe.rows.size());
    for (const JointRow& row : recipe.rows) grow_to(joints_.rows, size_of(joints_.rows)) = row;
    joints_.replan = true;
    compact_rows();
  }
  data.pinned = recipe.pinned;
  data.coordinate = recipe.coordinate;
  data.counted_turns = recipe.counted_turns;
  data.restless =
      std::ranges::any_of(recipe.rows, [](const JointRow& row) { return row.law == Law::Motor && row.a != 0; });
  data.widest_angle = JointData{}.widest_angle;
  if (def.type == JointType::Hinge && def.limits)
    data.widest_angle = static_cast<float>(std::min(std::max(-to_si((*def.limits)[0]), to_si((*def.limits)[1])), 1e30));

  JointExtras extras = joints_.extras[joint];
  extras.break_force = def.break_force ? to_si(*def.break_force) : unbounded;
  extras.break_torque = def.break_torque ? to_si(*def.break_torque) : unbounded;
  joints_.extras.set(joint, extras);

  // Joints that are alike are mostly made in turn.
  const std::uint32_t recent = std::min(joint, 16U);
  KeptJointDef& kept = grow_to(joints_.definitions, joint);
  kept = KeptJointDef(def, std::span(joints_.definitions).subspan(joint - recent, recent));
  wake_bodies(joint);
}

void JointEditor::remove(std::uint32_t joint) {
  if (!joints_.slots.live().contains(joint)) return;
  for (const std::uint32_t gear : gears_on(joint)) remove(gear);
  list(joint, false);
  joints_.removed.push_back(joints_.id(joint));
  joints_.dead_rows += joints_.data[joint].row_count;
  joints_.data[joint] = {};
  joints_.extras.reset(joint);
  joints_.definitions[joint] = {};
  joints_.gears.erase(joint);
  joints_.slots.give_back(joint);
}

std::vector<std::uint32_t> JointEditor::joints_at(std::uint32_t body) const {
  std::vector<std::uint32_t> found;
  if (!joints_.any_at(body)) return found;
  for (std::uint32_t joint = joints_.first_at[body]; joint != no_index; joint = joints_.next_at(body, joint))
    found.push_back(joint);
  std::ranges::sort(found);
  return found;
}

std::vector<std::uint32_t> JointEditor::gears_on(std::uint32_t joint) const {
  std::vector<std::uint32_t> found;
  joints_.gears.for_each([&](std::uint32_t gear) {
    if (std::ranges::count(joints_.extras[gear].geared, joint) != 0) found.push_back(gear);
  });
  return found;
}

void JointEditor::remove_all_at(std::uint32_t body) {
  for (const std::uint32_t joint : joints_at(body)) remove(joint);
}

void JointEditor::wake_all_at(std::uint32_t body) {
  for (const std::uint32_t joint : joints_at(body)) {
    wake_bodies(joint);
    for (const std::uint32_t gear : gears_on(joint)) wake_bodies(gear);
  }
}

void JointEditor::recenter(std::uint32_t body, const Vec3d& shift) {
  if (is_zero(shift)) return;
  for (const std::uint32_t joint : joints_at(body)) {
    Linkage& linkage = joints_.data[joint].linkage;
    (linkage.a == body ? linkage.frame_a : linkage.frame_b).position -= shift;
    joints_.replan = true;
  }
}

/// Enters a joint in the lists of its bodies, or takes it out.
void JointEditor::list(std::uint32_t joint, bool adding) {
  JointData& data = joints_.data[joint];
  const std::uint32_t a = data.linkage.a;
  const std::uint32_t b = data.linkage.b;
  for (const std::uint32_t body : {a, b}) {
    if (body == no_index) continue;
    if (body >= joints_.first_at.size()) joints_.first_at.resize(std::size_t{body} + 1, no_index);
    std::uint32_t* place = &joints_.first_at[body];
    while (!adding && *place != joint) place = &joints_.data[*place].next_at[joints_.side_of(*place, body)];
    std::uint32_t& next = data.next_at[joints_.side_of(joint, body)];
    if (adding) next = *place;
    *place = adding ? joint : next;
  }
  joints_.replan = true;
  wake_bodies(joint);
  if (!data.collide && a != no_index && b != no_index) refilter_pair(state_, find_pair(state_, a, b));
}

void JointEditor::wake_bodies(std::uint32_t joint) {
  const JointData& data = joints_.data[joint];
  for (const std::uint32_t body : {data.linkage.a, data.linkage.b})
    if (body != no_index) wake(state_, body);
  for (const std::uint32_t geared : joints_.extras[joint].geared)
    if (geared != no_index) wake_bodies(geared);
}

void JointEditor::compact_rows() {
  if (joints_.dead_rows <= joints_.rows.size() / 2) return;
  std::vector<JointRow> kept;
  joints_.slots.live().for_each([&](std::uint32_t joint) {
    const std::span<JointRow> rows = joints_.rows_of(joint);
    joints_.data[joint].first_row = size_of(kept);
    kept.insert(kept.end(), rows.begin(), rows.end());
  });
  joints_.rows = std::move(kept);
  joints_.dead_rows = 0;
}

}  // namespace visviva::detail
