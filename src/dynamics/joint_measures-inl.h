// What a joint's rows measure, and how that changes as its bodies move.
//
// This file has no guard and no namespace, like base/linear-inl.h. Whoever includes it first defines the type `Real`
// and, for it, `real` (from a float), `angle_of(y, x)` and `reciprocal_or_zero`.

struct JointFrames {
  /// From each center of mass to its anchor, and from a's anchor to b's.
  V3<Real> arm_a, arm_b, gap;
  /// The axes of the two frames.
  V3<Real> a[3], b[3];
};

/// A measure, whose rate is linear · (vb − va) + angular_b · ωb − angular_a · ωa.
struct Gauge {
  Real value;
  V3<Real> linear, angular_a, angular_b;
};

VISVIVA_INLINE void find_axes(const Quat<Real>& q, V3<Real> (&axes)[3]) {
  const Sym3<Real> m = outer(q.v, real(2));
  const V3<Real> w = q.v * (q.w + q.w);
  axes[0] = {real(1) - m.diagonal.y - m.diagonal.z, m.mixed.z + w.z, m.mixed.y - w.y};
  axes[1] = {m.mixed.z - w.z, real(1) - m.diagonal.z - m.diagonal.x, m.mixed.x + w.x};
  axes[2] = {m.mixed.y + w.y, m.mixed.x - w.x, real(1) - m.diagonal.x - m.diagonal.y};
}

VISVIVA_INLINE Gauge turning(Real value, const V3<Real>& about) {
  return {value, {real(0), real(0), real(0)}, about, about};
}

// b's frame is a's turned about y, then z, then x. So a's y and b's x are two of the axes of turning, and the third is
// at right angles to both. A lock needs only the sine of its angle, which is cheaper.
VISVIVA_INLINE Gauge gauge_turn(const JointFrames& f, Measure measure, bool locked) {
  const V3<Real> middle = cross(f.b[0], f.a[1]);
  // The small term keeps the rates finite where the outer two axes line up.
  const Real per_cosine_squared = real(1) / (dot(middle, middle) + real(1e-12F));
  if (measure == Measure::TurnZ) {
    const Real sine = dot(f.b[0], f.a[1]);
    if (locked) return turning(sine, middle);
    return turning(angle_of(sine, length(middle)), middle * square_root(per_cosine_squared));
  }
  if (measure == Measure::TurnY) {
    const Real sine = -dot(f.b[0], f.a[2]);
    if (locked) return turning(sine, cross(f.a[2], f.b[0]));
    return turning(angle_of(sine, dot(f.b[0], f.a[0])), cross(middle, f.b[0]) * per_cosine_squared);
  }
  const Real sine = -dot(f.a[1], f.b[2]);
  if (locked) return turning(sine, cross(f.a[1], f.b[2]));
  return turning(angle_of(sine, dot(f.a[1], f.b[1])), cross(f.a[1], middle) * per_cosine_squared);
}

/// Not for a gear or a pulley. An angle is within half a turn of zero.
VISVIVA_INLINE Gauge gauge(const JointFrames& f, Measure measure, bool locked) {
  if (measure <= Measure::Z) {
    const V3<Real>& axis = f.a[static_cast<int>(measure)];
    return {dot(f.gap, axis), axis, cross(f.arm_a + f.gap, axis), cross(f.arm_b, axis)};
  }
  if (measure == Measure::Distance) {
    const Real distance = length(f.gap);
    const V3<Real> along = f.gap * reciprocal_or_zero(distance);
    return {distance, along, cross(f.arm_a, along), cross(f.arm_b, along)};
  }
  if (measure == Measure::Cone) {
    const V3<Real> about = cross(f.a[0], f.b[0]);
    return turning(angle_of(length(about), dot(f.a[0], f.b[0])), about * reciprocal_or_zero(length(about)));
  }
  if (measure == Measure::Twist) {
    const Real twist = angle_of(dot(f.a[2], f.b[1]) - dot(f.a[1], f.b[2]), dot(f.a[1], f.b[1]) + dot(f.a[2], f.b[2]));
    return turning(twist, (f.a[0] + f.b[0]) * (real(1) / (real(1.000001F) + dot(f.a[0], f.b[0]))));
  }
  return gauge_turn(f, measure, locked);
}
