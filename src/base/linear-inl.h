// Vectors, quaternions and matrices over any kind of number, in raw SI.
//
// This file has no guard and no namespace. base/linear.hpp includes it for scalars, and simd/wide-inl.h once for each
// instruction set, because a template that handles vector registers must be defined where they are enabled.

template <class T>
struct V3 {
  T x, y, z;
};

template <class T>
struct Quat {
  V3<T> v;
  T w;
};

/// A symmetric matrix. `mixed` holds the yz, zx and xy entries.
template <class T>
struct Sym3 {
  V3<T> diagonal, mixed;
};

template <class T>
VISVIVA_INLINE V3<T> operator+(const V3<T>& a, const V3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
VISVIVA_INLINE V3<T> operator-(const V3<T>& a, const V3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
VISVIVA_INLINE V3<T> operator-(const V3<T>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class T>
VISVIVA_INLINE V3<T> operator*(const V3<T>& a, const std::type_identity_t<T>& s) {
  return {a.x * s, a.y * s, a.z * s};
}

template <class T>
VISVIVA_INLINE void operator+=(V3<T>& a, const V3<T>& b) {
  a = a + b;
}

template <class T>
VISVIVA_INLINE void operator-=(V3<T>& a, const V3<T>& b) {
  a = a - b;
}

/// Component by component.
template <class T>
VISVIVA_INLINE V3<T> scale(const V3<T>& a, const V3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
VISVIVA_INLINE T dot(const V3<T>& a, const V3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
VISVIVA_INLINE V3<T> cross(const V3<T>& a, const V3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
VISVIVA_INLINE T length(const V3<T>& a) {
  return square_root(dot(a, a));
}

/// The part of `a` at right angles to the unit vector `axis`.
template <class T>
VISVIVA_INLINE V3<T> reject(const V3<T>& a, const V3<T>& axis) {
  return a - axis * dot(a, axis);
}

template <class T>
VISVIVA_INLINE V3<T> operator*(const Sym3<T>& m, const V3<T>& a) {
  return {m.diagonal.x * a.x + m.mixed.z * a.y + m.mixed.y * a.z,
          m.mixed.z * a.x + m.diagonal.y * a.y + m.mixed.x * a.z,
          m.mixed.y * a.x + m.mixed.x * a.y + m.diagonal.z * a.z};
}

template <class T>
VISVIVA_INLINE Sym3<T> operator+(const Sym3<T>& a, const Sym3<T>& b) {
  return {a.diagonal + b.diagonal, a.mixed + b.mixed};
}

/// Of a positive definite matrix.
template <class T>
VISVIVA_INLINE Sym3<T> inverse(const Sym3<T>& matrix) {
  // Dividing by the trace first keeps the determinant in range.
  const T trace = matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z;
  const T per_trace = trace / trace / trace;  // NOLINT(misc-redundant-expression): makes a 1 of any T
  const V3<T> d = matrix.diagonal * per_trace;
  const V3<T> m = matrix.mixed * per_trace;
  const V3<T> diagonal{d.y * d.z - m.x * m.x, d.z * d.x - m.y * m.y, d.x * d.y - m.z * m.z};
  const V3<T> mixed{m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z};
  const T factor = per_trace / (d.x * diagonal.x + m.z * mixed.z + m.y * mixed.y);
  return {diagonal * factor, mixed * factor};
}

/// weight × a aᵀ
template <class T>
VISVIVA_INLINE Sym3<T> outer(const V3<T>& a, const std::type_identity_t<T>& weight) {
  const V3<T> b = a * weight;
  return {scale(a, b), {a.y * b.z, a.z * b.x, a.x * b.y}};
}

/// Turns by `b`, then by `a`.
template <class T>
VISVIVA_INLINE Quat<T> operator*(const Quat<T>& a, const Quat<T>& b) {
  return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}

template <class T>
VISVIVA_INLINE Quat<T> conjugate(const Quat<T>& q) {
  return {-q.v, q.w};
}

template <class T>
VISVIVA_INLINE V3<T> rotate(const Quat<T>& q, const V3<T>& a) {
  const V3<T> half = cross(q.v, cross(q.v, a) + a * q.w);
  return a + (half + half);
}

template <class T>
VISVIVA_INLINE V3<T> unrotate(const Quat<T>& q, const V3<T>& a) {
  return rotate(conjugate(q), a);
}
