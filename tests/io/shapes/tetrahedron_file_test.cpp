#include <string>

#include "io/shapes/files.hpp"
#include "visviva/soft_files.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;

/// With a tetrahedron, and then a cell of that type.
std::string vtk_with(int type) {
  return fmt::format(
      "# vtk DataFile Version 3.0\ntitle\nascii\ndataset unstructured_grid\npoints 4 float\n0 0 0 1 0 0 0 1 0 0 0 1\n"
      "cells 2 10\n4 0 1 2 3\n4 0 1 2 3\ncell_types 2\n10 {}\n",
      type);
}

std::string gmsh_with(int type) {
  return fmt::format(
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n$EndNodes\n"
      "$Elements\n2\n1 4 0 1 2 3 4\n2 {} 0 2 1 4 3 1 1 1\n$EndElements\n",
      type);
}

TEST_F(Files, TetrahedraOfAnyOrderGiveTheirCorners) {
  for (const int type : {10, 24, 71, 78})
    EXPECT_EQ(read_tetrahedra(file("a.vtk", vtk_with(type))).tetrahedra.size(), 2U);
  for (const int type : {4, 11, 29, 30, 31, 32, 33, 71, 75, 79, 83, 137})
    EXPECT_EQ(read_tetrahedra(file("a.msh", gmsh_with(type))).tetrahedra.size(), 2U);
}

// Hexahedra, wedges and pyramids, of any order, and polyhedra. To pass over them would leave holes.
TEST_F(Files, OtherSolidsAreRefused) {
  for (const int type : {12, 13, 14, 25, 26, 27, 37, 42, 79, 80, 81})
    EXPECT_THAT(error_of([&] { return read_tetrahedra(file("a.vtk", vtk_with(type))); }), HasSubstr("no tetrahedron"));
  for (const int type : {5, 6, 7, 12, 13, 14, 17, 18, 19, 35, 90, 94, 106, 118})
    EXPECT_THAT(error_of([&] { return read_tetrahedra(file("a.msh", gmsh_with(type))); }), HasSubstr("no tetrahedron"));
}

TEST_F(Files, PointsLinesAndSurfacesArePassedOver) {
  for (const int type : {1, 3, 5, 9, 22, 34, 69, 76})
    EXPECT_EQ(read_tetrahedra(file("a.vtk", vtk_with(type))).tetrahedra.size(), 1U);
  for (const int type : {1, 2, 3, 9, 15, 21, 42, 62})
    EXPECT_EQ(read_tetrahedra(file("a.msh", gmsh_with(type))).tetrahedra.size(), 1U);
}

TEST_F(Files, AGmshElementInTwoPhysicalGroupsCountsOnce) {
  const std::string text = replaced(gmsh_with(4), "2\n1 4 0 1 2 3 4\n", "3\n1 4 2 7 1 1 2 3 4\n3 4 2 8 1 1 2 3 4\n");
  EXPECT_EQ(read_tetrahedra(file("a.msh", text)).tetrahedra.size(), 2U);
}

TEST_F(Files, GmshSectionsMayBeRepeatedUnknownOrParametric) {
  const std::string text =
      replaced(gmsh_with(2), "$EndMeshFormat\n", "$EndMeshFormat\n$Comments\n$Nodes come next\n$EndComments\n") +
      "$ParametricNodes\n1\n5 0 0 -1 2 1 0.5 0.5\n$EndParametricNodes\n$Elements\n1\n3 4 0 1 3 2 5\n$EndElements\n";
  const TetrahedronFile mesh = read_tetrahedra(file("a.msh", text));
  EXPECT_EQ(mesh.tetrahedra.size(), 2U);
  EXPECT_EQ(to_si(mesh.points.at(4).z), -1);
}

}  // namespace
}  // namespace visviva::detail
