// A program of its own, because it replaces operator new.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

#include "visviva/visviva.hpp"

// NOLINTBEGIN(cppcoreguidelines-no-malloc, cppcoreguidelines-avoid-non-const-global-variables)
namespace {

std::atomic<std::size_t> allocations{0};

/// Keeps what malloc gave just before the block, since there is no portable aligned malloc.
void* allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  std::size_t space = size + alignment;
  void* const whole = std::malloc(sizeof(void*) + space);
  if (whole == nullptr) throw std::bad_alloc();
  void* block = static_cast<void*>(static_cast<void**>(whole) + 1);
  std::align(alignment, size, block, space);
  static_cast<void**>(block)[-1] = whole;
  return block;
}

void release(void* block) {
  if (block != nullptr) std::free(static_cast<void**>(block)[-1]);
}

}  // namespace
// NOLINTEND(cppcoreguidelines-no-malloc, cppcoreguidelines-avoid-non-const-global-variables)

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, static_cast<std::size_t>(to)); }
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { release(block); }

namespace visviva {
namespace {

using namespace units;

TEST(SteadyStep, AllocatesNothing) {
  for (const int threads : {1, 2}) {
    const std::size_t at_start = allocations;
    World world({.sleep = false}, {.threads = threads});
    world.add_body({.type = BodyType::Static, .shape = Plane{}});
    world.add_point({});
    world.add_point({.position = Vec3{-3, 0.1, 0} * m, .radius = 0.1 * m});
    const Point bob = world.add_point({.position = Vec3{-3, 2, 0} * m, .radius = 0.1 * m, .charge = 1e-6 * coulomb});
    world.add_spring({.between = {"world", bob}, .frequency = 2 * Hz});
    world.add_interaction({.type = InteractionType::Coulomb});
    world.add_emitter({.rate = 6 * kHz, .lifetime = 0.5 * s});
    const Shape crate = Box{};
    const Shape ball = Sphere{};
    for (int stack = 0; stack < 80; ++stack)
      for (int level = 0; level < 4; ++level)
        world.add_body({.shape = level == 3 ? ball : crate, .position = Vec3{2.0 * stack, 0.5 + level, 0} * m});
    for (int i = 0; i < 60; ++i) world.step();
    ASSERT_GT(allocations, at_start);

    // On a busy machine a thread may get its first work late, and only then make room for it.
    std::size_t made = 1;
    for (int tries = threads == 1 ? 1 : 20; tries > 0 && made != 0; --tries) {
      const std::size_t settled = allocations;
      for (int i = 0; i < 60; ++i) world.step();
      made = allocations - settled;
    }
    EXPECT_EQ(made, 0U) << threads << " threads";
  }
}

}  // namespace
}  // namespace visviva
