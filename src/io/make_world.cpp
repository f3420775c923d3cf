#include <algorithm>
#include <iterator>
#include <vector>

#include "dynamics/body_fields.hpp"
#include "dynamics/joint_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "io/scene_sources.hpp"
#include "particles/point_fields.hpp"
#include "springs/spring_fields.hpp"
#include "visviva/error.hpp"
#include "visviva/scene.hpp"

namespace visviva {
namespace {

std::vector<JointDef> with_gears_last(const std::vector<JointDef>& joints) {
  const auto is_gear = [](const JointDef& def) { return def.type == JointType::Gear; };
  std::vector<JointDef> ordered;
  std::ranges::remove_copy_if(joints, std::back_inserter(ordered), is_gear);
  std::ranges::copy_if(joints, std::back_inserter(ordered), is_gear);
  return ordered;
}

}  // namespace

World make_world(const Scene& scene, const Execution& execution) {
  World world(scene.world, execution);
  const detail::SceneSources none;
  const detail::SceneSources& sources = scene.sources ? *scene.sources : none;
  const auto add_all = [&]<class Def>(const std::vector<Def>& defs, auto add) {
    for (const Def& def : defs) {
      try {
        (world.*add)(def);
      } catch (const Error& error) {
        sources.reject(detail::FieldTable<Def>::name, def.name, error);
      }
    }
  };
  add_all(scene.materials, &World::set_material);
  add_all(scene.material_pairs, &World::set_material_pair);
  add_all(scene.bodies, &World::add_body);
  add_all(scene.points, &World::add_point);
  add_all(with_gears_last(scene.joints), &World::add_joint);
  add_all(scene.springs, &World::add_spring);
  return world;
}

}  // namespace visviva
