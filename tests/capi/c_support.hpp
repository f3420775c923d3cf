#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "visviva/visviva.h"

#define EXPECT_OK(call) EXPECT_EQ(call, VV_OK) << vv_error_message()

#define EXPECT_FAILS(call, field, words) \
  EXPECT_EQ(call, VV_ERROR);             \
  EXPECT_STREQ(vv_error_field(), field); \
  EXPECT_THAT(vv_error_message(), testing::HasSubstr(words))

/// A world with no gravity and a step of 0.1 s, and a ball of radius 0.5 m.
struct CWorld : testing::Test {
  CWorld() {
    vv_WorldDef def = vv_default_world_def();
    def.gravity = {};
    def.step = 0.1;
    EXPECT_OK(vv_world_create(&def, nullptr, &world));
    EXPECT_OK(vv_shape_sphere({0.5}, &sphere));
  }

  ~CWorld() override {
    vv_shape_release(&sphere);
    vv_world_release(&world);
  }

  vv_BodyDef ball_def(vv_Vec3 position = {}) const {
    vv_BodyDef def = vv_default_body_def();
    def.shape = sphere;
    def.position = position;
    return def;
  }

  vv_Body add(const vv_BodyDef& def) const {
    vv_Body body{};
    EXPECT_OK(vv_world_add_body(world, &def, &body));
    return body;
  }

  void step(int count) const {
    for (int i = 0; i < count; ++i) EXPECT_OK(vv_world_step(world));
  }

  vv_World* world = nullptr;
  vv_Shape* sphere = nullptr;
};
