// The format: what is promised of old files, and what becomes of bad ones.
#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "geometry/shape_data.hpp"
#include "io/scratch_folder.hpp"
#include "snapshots/contents.hpp"
#include "support/random.hpp"
#include "world/scenes.hpp"

namespace visviva::test {
namespace {

using detail::contents_of;
using detail::snapshot::pack;
using detail::snapshot::unpack;

void expect_at(const Vector3<Length>& position, const Vector3<Length>& wanted, double tolerance) {
  EXPECT_LT(to_si(magnitude(position - wanted)), tolerance) << position << " is not " << wanted;
}

void expect_the_bodies_at_one_second(const World& world) {
  EXPECT_EQ(world.bodies().size(), 12U);
  EXPECT_FALSE(world.find("doomed"));
  EXPECT_EQ(world.body("wedge").id(), (BodyId{6, 1}));
  EXPECT_NEAR(to_si(world.body("wedge").mass()), 1000.0 / 6, 1e-9);
  EXPECT_TRUE(world.body("crate[1]").asleep());
  expect_at(world.body("crate[1]").position(), at(0, 1.5, 0), 0.01);
  const Body puck = world.body("puck");
  expect_at(puck.position(), at(5, 0.1, 5), 0.02);
  EXPECT_NEAR(to_si(puck.velocity().x), 4, 0.02);
  EXPECT_NEAR(to_si(puck.mass()), 180, 1e-9);
  EXPECT_EQ(puck.user_data(), 42U);
  expect_at(world.body("tool").position(), at(-20, 95, 0), 1e-4);
  expect_at(world.body("lift").position(), at(10, 3, 0), 1e-9);
  EXPECT_NEAR(to_si(world.joint("driver").position()), 10, 0.1);
  EXPECT_NEAR(std::abs(to_si(world.joint("driven").position())), 20, 0.2);
}

void expect_the_rest_at_one_second(const World& world) {
  EXPECT_EQ(world.time(), 1 * s);
  EXPECT_EQ(world.definition().name, "everything");
  EXPECT_EQ(world.water("pond").level, 1 * m);
  expect_at(world.point("ball").position(), at(20, 95, 20), 1e-6);
  expect_at(world.point("bead").position(), at(22, 0.1, 0), 1e-3);
  EXPECT_NEAR(to_si(world.spring("spring").force().y), 10, 1e-3);
  EXPECT_EQ(world.interaction("static_charge").definition().type, InteractionType::Coulomb);
  expect_at(world.character("walker").position(), at(2, 0, -10), 0.05);
  EXPECT_NEAR(to_si(world.car("car").chassis().position().x), 10, 0.05);
  EXPECT_EQ(world.emitter("sparks").particle_count(), 5U);
  EXPECT_EQ(world.molecules("gas").atom_count(), 32U);
  expect_at(world.projectile("shot").position(), at(100, 95, 30), 1e-4);
  expect_at(world.cloth("flag").positions()[0], at(39.5, 5, -0.5), 1e-9);
  EXPECT_NEAR(to_si(world.soft_body("jelly").velocities()[0].y), -10, 0.01);
  EXPECT_NEAR(to_si(*world.sensor("altimeter").range_reading()->distance), 3, 1e-9);
  EXPECT_NEAR(world.sensor("eye").image()->depth[5], 3, 1e-5);
  EXPECT_EQ(world.sensor("lidar").reading_count(), 3U);
  EXPECT_NEAR(to_si(magnitude(world.sensor("imu").imu_reading()->specific_force)), 10, 1e-6);
}

// This must pass in every release, with the file as it is.
TEST(VersionOne, HoldsWhatItsSceneLeadsToAndGoesOn) {
  const std::string file = contents_of(snapshots_folder / "version_1.vvs");
  for (const bool with_cache : {true, false}) {
    LoadedWorld saved = with_cache ? load_bytes(file) : load_without_cache(Json::from_cbor(unpack(file)));
    const World& world = saved.world;
    expect_the_bodies_at_one_second(world);
    expect_the_rest_at_one_second(world);
    EXPECT_EQ(saved.scene.colors.at("crate"), (Color{255, 128, 0}));
    EXPECT_EQ(saved.scene.changes.size(), 4U);

    run_on(saved, 64);
    expect_at(world.point("ball").position(), at(20, 90, 20), 1e-6);
    expect_at(world.body("puck").position(), at(8, 0.1, 5), 0.04);
    expect_at(world.body("crate[1]").position(), at(0, 1.5, 0), 0.01);
    expect_at(world.character("walker").position(), at(4, 0, -10), 0.1);
    EXPECT_NEAR(to_si(world.car("car").chassis().position().x), 20, 0.1);
    EXPECT_NEAR(to_si(world.joint("driver").position()), 10 + 2.5 - 3.75, 0.2);
    EXPECT_NEAR(to_si(world.body("tool").mass()), 1000.0 / 6, 1e-9);
    EXPECT_FALSE(world.find("shot"));
    EXPECT_EQ(saved.world.add_body({.shape = Box{}}).id(), (BodyId{5, 2}));
  }
}

void collect_keys(const Json& value, std::set<std::string>& keys) {
  if (!value.is_structured()) return;
  for (const auto& [key, inner] : value.items()) {
    if (value.is_object()) keys.insert(key);
    if (key != "definition" && key != "set" && key != "colors") collect_keys(inner, keys);
  }
}

TEST(Format, TheManualHasEveryLogicalKey) {
  const LoadedWorld run = everything_after_a_second();
  Json tree = tree_of(run.world, run.scene);
  tree["cache"] = nullptr;
  for (const char* definitions : {"materials", "material_pairs", "air", "waters"}) tree["world"][definitions] = nullptr;
  std::set<std::string> keys;
  collect_keys(tree, keys);
  const std::string manual = contents_of(VISVIVA_SOURCE_DIR "/docs/snapshots.md");
  for (const std::string& key : keys) EXPECT_NE(manual.find('`' + key + '`'), std::string::npos) << key;
}

TEST(Format, ASharedShapeIsStoredOnceAndStaysShared) {
  Random random(1);
  const Shape rock = random.hull(50, 0.5);
  World world;
  for (int i = 0; i < 20; ++i) world.add_body({.shape = rock.placed({at(i, 0, 0)})});
  world.add_body({.shape = Compound{{rock, rock.placed({at(0, 2, 0)})}}});
  EXPECT_EQ(tree_of(world)["shapes"].size(), 2U);
  const World copy = parse_snapshot(snapshot_bytes(world)).world;
  EXPECT_EQ(detail::data_of(copy.bodies()[0].definition().shape),
            detail::data_of(copy.bodies()[19].definition().shape));
}

TEST(Format, KeepsVisuals) {
  const Shape pennant = Mesh{{at(0, 0, 0), at(1, 0, 0), at(0, 2, 0)}, {{0, 1, 2}}};
  const Scene scene{.visuals = {{"pole", pennant.placed({at(0, 3, 0)}), Color{1, 2, 3}, 0.5}}};
  const Visual visual = parse_snapshot(snapshot_bytes(World(), scene)).scene.visuals.at(0);
  EXPECT_EQ(visual.body, "pole");
  EXPECT_EQ(std::get<Mesh>(visual.shape.geometry()).points[2], at(0, 2, 0));
  EXPECT_EQ(visual.shape.placement().position, at(0, 3, 0));
  EXPECT_EQ(visual.color, (Color{1, 2, 3}));
  EXPECT_EQ(visual.opacity, 0.5);
}

TEST(Format, AKeyThatAnOlderFileLacksTakesItsDefault) {
  World world;
  world.add_body({.name = "crate", .shape = Box{}, .gravity_scale = 3, .user_data = UINT64_MAX});
  Json tree = tree_of(world);
  tree["world"]["body"]["objects"][0]["definition"].erase("gravity_scale");
  tree["world"]["body"]["objects"][0].erase("work");
  const World copy = load_tree(tree).world;
  EXPECT_EQ(copy.body("crate").definition().gravity_scale, 1);
  EXPECT_EQ(copy.body("crate").user_data(), UINT64_MAX);
}

TEST(Refusal, OfWhatALaterReleaseHasAdded) {
  World world;
  add_cube(world);
  Json tree = tree_of(world);
  tree["release"] = "99.0.0";
  tree["world"]["body"]["objects"][0]["definition"]["magnetism"] = 1;
  EXPECT_REFUSED(
      load_tree(tree), "",
      R"(world.body.objects[0].definition has the key "magnetism", which is unknown here; it was saved by Visviva 99.0.0)");

  std::string file = pack(content_of(world));
  file[16] = 2;
  EXPECT_REFUSED(load_bytes(file), "", "is newer than this program: its format has version 2");
}

TEST(Refusal, OfEveryCutAndEveryFlippedBit) {
  World world;
  add_cube(world);
  const std::string content = content_of(world);
  const std::string file = pack(content);
  EXPECT_REFUSED(load_bytes(""), "", "is empty");
  EXPECT_REFUSED(load_bytes("[world]\n"), "", "is not a Visviva snapshot");
  EXPECT_REFUSED(load_bytes(file + '\n'), "", "is damaged");
  for (std::size_t size = 1; size < file.size(); ++size)
    EXPECT_REFUSED(load_bytes(file.substr(0, size)), "", "cut short");
  for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
    std::string damaged = file;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    try {
      // Zstandard has a few bits that mean nothing.
      EXPECT_TRUE(unpack(damaged) == content) << bit;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("damaged|newer|cut short"));
    }
  }
}

TEST(Refusal, OfContentThatAsksForEndlessMemory) {
  EXPECT_REFUSED(load_bytes(pack("\x9b\x7f\xff\xff\xff\xff\xff\xff\xff")), "", "malformed");
  EXPECT_REFUSED(load_bytes(pack(std::string(1'000'000, '\x81'))), "", "malformed");

  World world;
  add_cube(world);
  Json tree = tree_of(world);
  for (int level = 0; level < 60; ++level) {
    const Json part{{"index", level}};
    tree["shapes"].push_back({{"type", "compound"}, {"definition", {{"parts", {part, part}}}}});
  }
  // The names of materials double with the parts.
  const std::string long_name(1 << 16, 'a');
  tree["shapes"][1]["definition"]["materials"] = {long_name, long_name};
  EXPECT_REFUSED(load_without_cache(tree), "", "too many compounds within compounds");
}

void collect_values(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& inner : value) collect_values(inner, values);
}

Json spoiled(const Json& value, Random& random) {
  if (value.is_boolean()) return !value.get<bool>();
  if (value.is_number_integer()) {
    const std::int64_t others[] = {0, 1, 2, 5, 33, 255, 65535, 4294967295, -1, value.get<std::int64_t>() + 1};
    return others[random.below(std::size(others))];
  }
  if (value.is_number()) {
    const double others[] = {0, -1, 1e-30, 3, 1e6, -1e14, 1e30, 1e300, infinity, not_a_number};
    return others[random.below(std::size(others))];
  }
  if (!value.is_array() || value.empty()) return nullptr;
  Json list = value;
  if (random.one_in(2)) {
    list.push_back(value[0]);
  } else {
    list.erase(random.below(list.size()));
  }
  return list;
}

// VISVIVA_FUZZ_ROUNDS=100000 tries more, which is best done in the sanitize build.
TEST(Refusal, OrAWorldThatStepsWhateverValueIsWrongUnderAGoodChecksum) {
  const char* wanted = std::getenv("VISVIVA_FUZZ_ROUNDS");  // NOLINT(concurrency-mt-unsafe): the tests have one thread
  const int rounds = wanted ? std::stoi(wanted) : 400;
  const LoadedWorld run = everything_after_a_second();
  Json tree = tree_of(run.world, run.scene);
  std::vector<Json*> values;
  collect_values(tree, values);
  Random random(rounds);
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    Json& value = *values[random.below(values.size())];
    Json original = spoiled(value, random);
    value.swap(original);
    try {
      LoadedWorld saved = random.one_in(4) ? load_without_cache(tree) : load_tree(tree);
      run_on(saved, 2);
      std::ignore = saved.world.contacts();
    } catch (const Error&) {
      ++refused;
    }
    value.swap(original);
  }
  EXPECT_GT(refused, rounds / 10);
  EXPECT_LT(refused, rounds);
}

TEST(Writing, ReplacesAFileOnlyByAWholeOne) {
  const detail::ScratchFolder folder;
  folder.write("a.vvs", "old");
  const World world;
  EXPECT_REFUSED(write_snapshot(world, folder / "a.vvs", {.duration = -1 * s}), "duration");
  EXPECT_EQ(folder.read("a.vvs"), "old");
  EXPECT_REFUSED(write_snapshot(world, folder / "missing/a.vvs"), "", "cannot be written");
  write_snapshot(world, folder / "a.vvs", {.duration = 3 * s});
  EXPECT_EQ(read_snapshot(folder / "a.vvs").scene.duration, 3 * s);
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.vvs"));
}

}  // namespace
}  // namespace visviva::test
