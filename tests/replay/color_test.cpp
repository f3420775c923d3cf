#include "visviva/color.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "visviva/error.hpp"
#include "visviva/scene.hpp"

namespace visviva {
namespace {

using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

TEST(Color, IsReadAsInCss) {
  EXPECT_EQ(parse_color("#FF6347"), (Color{255, 99, 71}));
  EXPECT_EQ(parse_color("tomato"), (Color{255, 99, 71}));
  EXPECT_EQ(parse_color("Steel Blue"), (Color{70, 130, 180}));
  EXPECT_EQ(parse_color("#f80"), (Color{255, 136, 0}));
  for (const char* text : {"", "#", "#12", "#12345g", "#-12345", "#1234567", "ff6347"})
    EXPECT_THROW(static_cast<void>(parse_color(text)), Error) << text;
}

TEST(Color, IsAKeyOfBodiesTheirCopiesAndPoints) {
  const Scene scene = parse_scene(R"(
    body = [{ name = "row", shape = { type = "box" }, color = "red", repeat = { count = [2, 1], spacing = [2, 0] } }]
    point = [{ name = "dot", color = "#00f" }, { name = "plain" }])",
                                  {"body.row[1].color=lime"});
  EXPECT_THAT(scene.colors, testing::ElementsAre(Pair("dot", Color{0, 0, 255}), Pair("row", Color{255, 0, 0}),
                                                 Pair("row[1]", Color{0, 255, 0})));
}

TEST(Color, AMistakeIsLocatedAndCorrected) {
  EXPECT_THAT(
      [] { return parse_scene("[[point]]\nname = 'p'\ncolor = 'tomatoe'"); },
      ThrowsMessage<Error>(HasSubstr(R"(:3: point "p": color = "tomatoe" is not a color; did you mean "tomato"?)")));
}

}  // namespace
}  // namespace visviva
