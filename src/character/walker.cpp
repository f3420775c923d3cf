#include "character/walker.hpp"

#include <tuple>

namespace visviva::detail {
namespace {

/// A move ends after meeting this many things.
constexpr int max_turns = 8;
/// A surface whose normal rises less than this is a wall, whatever the character's settings.
constexpr double wall_rise = 0.02;

/// The vector nearest to `wish` that goes into none of the planes. It is free, along one, along two, or zero.
Vec3d keep_clear(const Vec3d& wish, std::span<const Vec3d> normals) {
  const double tolerance = 1e-9 * length(wish);
  Vec3d best{};
  const auto consider = [&](const Vec3d& option) {
    const auto is_clear = [&](const Vec3d& normal) { return dot(option, normal) >= -tolerance; };
    if (length(option) > std::max(length(best), tolerance) && std::ranges::all_of(normals, is_clear)) best = option;
  };
  consider(wish);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    consider(reject(wish, normals[i]));
    for (const Vec3d& other : normals.first(i))
      if (const Vec3d crease = cross(normals[i], other); length(crease) > 1e-6)
        consider(crease * (dot(wish, crease) / dot(crease, crease)));
  }
  return best;
}

/// The shortest shift that ends all overlaps, by Hildreth's method. If none does, the last touches get their way.
Vec3d way_out(std::span<const Obstacle> touches) {
  constexpr int passes = 24;
  std::vector<double> pushes(touches.size());
  Vec3d shift{};
  for (int pass = 0; pass < passes; ++pass)
    for (std::size_t i = 0; i < touches.size(); ++i) {
      const double more = std::max(-touches[i].distance - dot(touches[i].normal, shift), -pushes[i]);
      pushes[i] += more;
      shift += touches[i].normal * more;
    }
  return shift;
}

}  // namespace

Walker::Walker(const Surroundings& around, double step_height, double max_slope)
    : around_(around),
      figure_(around.figure()),
      step_height_(step_height + figure_.touch_margin()),
      least_rise_(std::max(portable::cos(max_slope) - 1e-6, wall_rise)),
      steepest_(std::sqrt(1 - least_rise_ * least_rise_) / least_rise_) {}

bool Walker::is_walkable(const Obstacle& obstacle) const {
  if (!is_gentle(obstacle.normal)) return false;
  if (figure_.radius * (1 - rise(obstacle.normal)) <= step_height_) return true;
  // The round foot would roll over an edge that is higher than a step. A slope has ground just before the touch.
  const double nudge = 0.02 * figure_.radius;
  const Vec3d before = obstacle.on_a + (normalized(figure_.level(obstacle.normal)) + figure_.up) * nudge;
  return around_.feel({before, -figure_.up, nudge + std::max(step_height_, 1.01 * nudge * steepest_)}).has_value();
}

/// The foot meets a stair's edge at a steep normal. It is a step if there is ground before it, and a tread within a
/// step's height of that.
bool Walker::is_step(const Obstacle& obstacle) const {
  if (rise(obstacle.normal) < wall_rise || is_gentle(obstacle.normal)) return false;
  const Vec3d back = normalized(figure_.level(obstacle.normal));
  std::optional<double> drop;
  for (const double radii : {0.05, 0.5, 1.0, 2.0}) {
    const auto below = around_.feel({obstacle.on_a + back * (radii * figure_.radius), -figure_.up, step_height_});
    if (below && is_gentle(below->normal)) drop = below->distance;
    if (drop) break;
  }
  if (!drop) return false;

  // Level rays at rising heights find where the obstacle falls back as far as gentle ground would.
  constexpr int rays = 4;
  const double spacing = (step_height_ - *drop + figure_.slop()) / rays;
  const double start = 0.5 * figure_.radius;
  double face = start;
  for (int ray = 1; ray <= rays; ++ray) {
    const Vec3d origin = obstacle.on_a + back * start + figure_.up * (ray * spacing);
    const auto ahead = around_.feel({origin, -back, face + spacing / steepest_});
    if (!ahead) return true;
    face = ahead->distance;
  }
  return false;
}

std::optional<Obstacle> Walker::ground_among(std::span<const Obstacle> touches) const {
  std::optional<Obstacle> ground;
  std::vector<Vec3d> normals;
  for (const Obstacle& touch : touches) {
    normals.push_back(touch.normal);
    if ((!ground || rise(touch.normal) > rise(ground->normal)) && is_footing(touch)) ground = touch;
  }
  // Steep sides also hold it, if it could only slide gently between them.
  if (ground || touches.size() < 2 || length(keep_clear(-figure_.up, normals)) > steepest_ * least_rise_) return ground;
  return std::ranges::max(touches, {}, [&](const Obstacle& touch) { return rise(touch.normal); });
}

std::optional<Obstacle> Walker::ground_at(const Vec3d& feet) const {
  return ground_among(around_.touches(feet, figure_.touch_margin(), any_body));
}

Walker::Move Walker::stride(const Vec3d& feet, const Vec3d& way) const {
  Move move{feet, {}};
  std::vector<Vec3d> walls;
  Vec3d level = way;
  // The height that the ground gains is gradient · way.
  Vec3d gradient{};
  double left = 1;
  for (int turn = 0; turn < max_turns; ++turn) {
    const double gain = std::max(dot(level, gradient), 0.0);
    const Vec3d shift = (level + figure_.up * gain) * left;
    const std::optional<Obstacle> obstacle = around_.cast(move.feet, shift, any_body);
    const double share = obstacle ? std::max(obstacle->time, 0.0) : 1;
    move.feet += shift * share;
    left *= 1 - share;
    if (!obstacle) break;

    const Vec3d& normal = obstacle->normal;
    if (is_walkable(*obstacle)) {
      gradient = figure_.level(normal) * (-1 / rise(normal));
      continue;
    }
    move.blocks.push_back(*obstacle);
    // The wall runs where the obstacle cuts the ground.
    const Vec3d wall = figure_.level(normal) + gradient * (gain > 0 ? rise(normal) : 0);
    if (is_zero(wall)) break;
    walls.push_back(normalized(wall));
    level = keep_clear(way, walls);
  }
  return move;
}

template <class Stops>
Walker::Move Walker::glide_until(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted, const Stops& stops) const {
  Move move{feet, {}};
  std::vector<Vec3d> normals;
  double left = 1;
  for (int turn = 0; turn < max_turns; ++turn) {
    const Vec3d rest = keep_clear(shift, normals) * left;
    const std::optional<Obstacle> obstacle = around_.cast(move.feet, rest, wanted);
    const bool stopped = obstacle && stops(*obstacle);
    // Ground that it has sunk into a little lifts it straight up, which makes no drift on a slope.
    const double earliest = stopped ? -figure_.touch_margin() / length(rest) : 0;
    const double share = obstacle ? std::max(obstacle->time, earliest) : 1;
    move.feet += rest * share;
    left *= 1 - share;
    if (!obstacle || stopped) break;
    move.blocks.push_back(*obstacle);
    normals.push_back(obstacle->normal);
  }
  return move;
}

Walker::Move Walker::glide(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted) const {
  return glide_until(feet, shift, wanted, [](const Obstacle& /*obstacle*/) { return false; });
}

Walker::Move Walker::fall(const Vec3d& feet, double depth) const {
  return glide_until(feet, figure_.up * -depth, any_body,
                     [&](const Obstacle& obstacle) { return is_footing(obstacle); });
}

Vec3d Walker::cling(const Vec3d& feet, double stride) const {
  const Move move = fall(feet, step_height_ + stride * std::min(steepest_, 4.0) + figure_.slop());
  const bool swerved = length(figure_.level(move.feet - feet)) > stride + figure_.touch_margin();
  return !swerved && ground_at(move.feet) ? move.feet : feet;
}

/// Up, along and down again. Under a low ceiling it tries a lower step.
std::optional<Vec3d> Walker::climb(const Vec3d& feet, const Obstacle& ground, const Vec3d& way) const {
  constexpr int tries = 4;
  // On a slope or an edge, the feet are lower than what they stand on.
  double lift = step_height_ + std::max(rise(ground.on_a - feet), 0.0);
  if (const auto ceiling = around_.cast(feet, figure_.up * lift, any_body)) lift *= std::max(ceiling->time, 0.0);
  Move along{};
  for (int attempt = 1;; ++attempt) {
    along = stride(feet + figure_.up * lift, way);
    const auto overhangs = [&](const Obstacle& block) { return rise(block.on_a - feet) > figure_.height; };
    if (attempt == tries || std::ranges::none_of(along.blocks, overhangs)) break;
    lift /= 2;
  }
  const Vec3d down = figure_.up * -(rise(along.feet - feet) + step_height_);
  const std::optional<Obstacle> landing = around_.cast(along.feet, down, any_body);
  if (!landing) return std::nullopt;
  if (rise(landing->on_a - ground.on_a) > step_height_ || !is_footing(*landing)) return std::nullopt;
  return along.feet + down * std::max(landing->time, 0.0);
}

Vec3d Walker::pace(const Vec3d& feet, const Obstacle& ground, const Vec3d& way, BodyFilter firm) const {
  const Move plain = stride(feet, way);
  if (std::ranges::any_of(plain.blocks, [&](const Obstacle& block) { return firm(block.body); })) {
    const std::optional<Vec3d> climbed = climb(feet, ground, way);
    if (climbed && dot(*climbed - plain.feet, way) > 1e-3 * dot(way, way)) return *climbed;
  }
  return cling(plain.feet, length(way));
}

Vec3d Walker::walk(Vec3d feet, Obstacle ground, const Vec3d& way, BodyFilter firm) const {
  // A pace is short enough to meet one stair at a time.
  constexpr double max_paces = 32;
  const double paces = std::clamp(std::ceil(length(way) / (0.4 * figure_.radius)), 1.0, max_paces);
  const Vec3d each = way * (1 / paces);
  for (int left = static_cast<int>(paces) - 1; left > 0; --left) {
    feet = pace(feet, ground, each, firm);
    const std::optional<Obstacle> next = ground_at(feet);
    if (!next) return stride(feet, each * left).feet;
    ground = *next;
  }
  return pace(feet, ground, each, firm);
}

/// A triangle that cuts the capsule's axis does not tell the way out of its mesh. That is up, if anything is free
/// there.
Vec3d Walker::unbury(const Vec3d& feet, BodyFilter fixed) const {
  constexpr int tries = 16;
  for (int i = 1; i <= tries; ++i) {
    const Vec3d lifted = feet + figure_.up * (figure_.height * i / tries);
    const std::vector<Obstacle> touches = around_.touches(lifted, 0, fixed);
    if (touches.empty() || touches.front().distance > -0.9 * figure_.radius) return lifted;
  }
  return feet;
}

Vec3d Walker::escape(Vec3d feet, BodyFilter firm, BodyFilter fixed) const {
  constexpr int passes = 4;
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<Obstacle> touches = around_.touches(feet, figure_.touch_margin(), firm);
    if (touches.empty() || touches.front().distance > -figure_.slop() / 2) break;
    const Obstacle& deepest = touches.front();
    if (pass == 0 && deepest.distance <= -figure_.radius && fixed(deepest.body) && around_.is_composite(deepest.body)) {
      feet = unbury(feet, fixed);
      continue;
    }
    std::ranges::sort(touches, {}, [&](const Obstacle& touch) {
      return std::tuple(fixed(touch.body), touch.distance, touch.body, touch.piece_a);
    });
    feet = glide(feet, way_out(touches), fixed).feet;
  }
  return feet;
}

}  // namespace visviva::detail
