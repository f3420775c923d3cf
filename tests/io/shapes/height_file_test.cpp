#include <vector>

#include "io/shapes/files.hpp"

namespace visviva::detail {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using units::m;
using Rows = std::vector<std::vector<double>>;

// 0, 51, 102 above 153, 204, 255.
constexpr std::string_view gray_png =
    "89504e470d0a1a0a0000000d4948445200000003000000020800000000b81f39c60000001049444154789c6360304e639879e63f00079a"
    "02feefb2ffd80000000049454e44ae426082";
// 0, 1, 256 above 1000, 40000, 65535, with a gamma of 2.2.
constexpr std::string_view deep_png =
    "89504e470d0a1a0a0000000d4948445200000003000000021000000000e88fe5850000000467414d410000b18f0bfc6105000000164944"
    "4154789c6360606060646460607e31c7e1ff7f000ae803c8bd4f88c00000000049454e44ae426082";
// Its lower left pixel is red.
constexpr std::string_view color_png =
    "89504e470d0a1a0a0000000d4948445200000002000000020802000000fdd49a730000001649444154789c6360606030363666f8cfc0c0"
    "c9c909000b9f01b4e46c5b570000000049454e44ae426082";

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

class HeightFiles : public Files {
 protected:
  void expect_heights(std::string_view name, const std::string& bytes, const Rows& expected,
                      const HeightFileOptions& options = {}) const {
    SCOPED_TRACE(bytes);
    const HeightField field = read_height_field(file(name, bytes), options);
    EXPECT_EQ(field.cell, options.cell);
    ASSERT_EQ(field.heights.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_EQ(field.heights[i].size(), expected[i].size());
      for (std::size_t j = 0; j < expected[i].size(); ++j)
        EXPECT_NEAR(to_si(field.heights[i][j]), expected[i][j], 1e-9);
    }
  }
  void expect_error(std::string_view name, const std::string& bytes, const std::string& cause) const {
    EXPECT_THAT(error_of([&] { return read_height_field(file(name, bytes)); }), HasSubstr(std::string(name) + cause));
  }
};

TEST_F(HeightFiles, TakeTablesAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"1,2.5,-3\n4,5,6", "\357\273\2771, 2.5, -3,\r\n\r\n4, 5, 6,\r\n,,,\r\n", "sep=;\n1;2,5;-3\n4;5;6\n",
        "1\t2,5\t-3\n4\t5\t6\n", "# heights\n  1  2.5 -3e0\n  4  5   +6\n",
        "Survey 2\nz0,z1,z2\n\"1\",\"2,5\",\"-3\"\n4,5,6\n"}) {
    expect_heights("a.CSV", text, {{1, 2.5, -3}, {4, 5, 6}});
  }
  expect_heights("a.csv", "1,2\n3,5", {{10, 12}, {14, 18}}, {.cell = 2 * m, .height_range = {{10 * m, 18 * m}}});
}

TEST_F(HeightFiles, TakePicturesAsSeenFromAbove) {
  const Rows fifths{{0, 0.6}, {0.2, 0.8}, {0.4, 1}};
  expect_heights("a.png", from_hex(gray_png), fifths);
  expect_heights("a.pgm", "P2\n# a slope\n3 2\n5\n0 1 2\n3 4 5\n", fifths);
  expect_heights("a.pgm", "P5 3 2 50\n\0\12\24\36\50\62"s, fifths);
  const Rows deep{{-1, 999}, {0, 39999}, {255, 65534}};
  const HeightFileOptions range{.height_range = {{-1 * m, 65534 * m}}};
  expect_heights("a.PNG", from_hex(deep_png), deep, range);
  expect_heights("a.pgm", "P5 3 2 65535\n" + from_hex("00000001010003e89c40ffff"), deep, range);
}

TEST_F(HeightFiles, NameTheFileAndTheCause) {
  expect_error("a.csv", "", ": is empty");
  expect_error("a.jpg", "x", ": is not a file of heights");
  expect_error("a.csv", "1,2,3", ": needs at least 2 rows of 2");
  expect_error("a.csv", "1,2\n3,4,5", ":2: this row has 3 heights, but the first has 2");
  expect_error("a.csv", "1,nan\n3,4", R"(:1: "nan" in column 2 is not a finite number)");
  expect_error("a.csv", "1,2\n#DIV/0!,4\n5,6", R"(:2: "#DIV/0!" in column 1)");
  expect_error("a.csv", "1,,2\n3,4,5", R"(:1: "" in column 2)");
  expect_error("a.csv", "1,5;2\n1.000;4", ":2: numbers have both points and commas");
  expect_error("a.png", "not a picture", ": is not a valid PNG picture");
  expect_error("a.png", from_hex(gray_png).substr(0, 50), ": is not a valid PNG picture: it is cut short");
  expect_error("a.png", from_hex(color_png), ": has color at pixel (0, 1)");
  expect_error("a.pgm", "P6 2 2 255\n", ": is not a PGM picture");
  expect_error("a.pgm", "P5 2 2 255\nabc", ": is cut short");
  expect_error("a.pgm", "P2 2 2 5\n1 2 3 6", ": pixel (1, 1) is missing or not from 0 to 5");
}

}  // namespace
}  // namespace visviva::detail
