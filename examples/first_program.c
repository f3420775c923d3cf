// Kicks a ball, and prints its height a second later.
#include <stdio.h>
#include <visviva/visviva.h>

static vv_Status kick(vv_World* world, const vv_Shape* plane, const vv_Shape* sphere, vv_Vec3* end) {
  vv_BodyDef ground = vv_default_body_def();
  ground.type = VV_BODY_TYPE_STATIC;
  ground.shape = plane;

  vv_BodyDef def = vv_default_body_def();
  def.shape = sphere;
  def.mass = (vv_OptionalDouble){true, 0.43};
  def.position = (vv_Vec3){0, 1, 0};
  def.velocity = (vv_Vec3){23, 13, 0};

  vv_Body ball;
  vv_Status status = vv_world_add_body(world, &ground, NULL);
  if (status == VV_OK) status = vv_world_add_body(world, &def, &ball);
  for (int i = 0; i < 60 && status == VV_OK; ++i) status = vv_world_step(world);
  return status == VV_OK ? vv_body_position(world, ball, end) : status;
}

int main(void) {
  vv_World* world = NULL;
  vv_Shape* plane = NULL;
  vv_Shape* sphere = NULL;
  vv_Vec3 end;
  const bool done = vv_world_create(NULL, NULL, &world) == VV_OK && vv_shape_plane(&plane) == VV_OK &&
                    vv_shape_sphere((vv_Sphere){0.11}, &sphere) == VV_OK && kick(world, plane, sphere, &end) == VV_OK;
  if (done) {
    printf("%g m\n", end.y);
  } else {
    fprintf(stderr, "%s\n", vv_error_message());
  }
  vv_shape_release(&sphere);
  vv_shape_release(&plane);
  vv_world_release(&world);
  return done ? 0 : 1;
}
