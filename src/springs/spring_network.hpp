// How springs move things. A substep is velocity Verlet: an opening kick, a drift and a closing kick.
//
// A spring that the substep resolves is a plain force, and so keeps its energy. A stiffer one pulls with the stretch
// that it will have a substep later. That damps the ringing that cannot be followed, leaves the static stretch exact,
// and in the rigid limit is RATTLE (Andersen 1983), so what hangs from the spring keeps swinging.
#pragma once

#include <vector>

#include "springs/implicit_rows.hpp"

namespace visviva::detail {

/// Springs that movable objects connect, for the length of one step.
class SpringNetwork {
 public:
  void clear();
  /// Returns its index in `movers`.
  std::uint32_t add_mover(ObjectId object, const Carrier& carrier, const Vec3d& acceleration);
  /// `spring` must stay in place through the step.
  void add_spring(SpringData& spring, const Carriers& carriers, const std::array<std::uint32_t, 2>& ends);

  /// How many substeps would follow its springs closely.
  [[nodiscard]] int substeps_for(double step) const;

  /// These two also move the points. The caller moves the rest, and gives each mover its velocity before a kick:
  /// half of the substep's other forces are in it for the opening kick, and all of them for the closing one.
  void open_substep(double substep);
  void close_substep(double substep);
  [[nodiscard]] bool is_open() const { return open_; }

  std::vector<Mover> movers;

 private:
  struct Member {
    SpringData* spring;
    std::array<std::uint32_t, 2> ends;
    SpringRates rates;
    /// The most that a unit impulse can change its rate through each end, and a unit angular impulse that end's spin.
    std::array<double, 2> response{};
    std::array<double, 2> spin_response{};

    // Of the present kick.
    bool stiff = false;
    std::uint32_t row = no_index;
    double damper_force = 0;
    double lengthening = 0;
  };

  [[nodiscard]] double shared(const Member& member, const std::array<double, 2>& response) const;
  [[nodiscard]] double lengthening_by_turning(const Member& member, const Vec3d& along, double substep) const;
  void kick(double substep);
  bool allow_for_turning(double substep);
  void start_kick(Member& member, double substep);
  void steady_sideways(const Member& member, const Reading& reading, double substep);

  std::vector<Member> members_;
  std::vector<ImplicitRow> rows_;
  bool open_ = false;
};

}  // namespace visviva::detail
