// Ways to share a node's items among its lanes.
#pragma once

#include "geometry/box_tree.hpp"

namespace visviva::detail {

/// The items under each lane. Unused lanes come last, and have none.
using LaneShares = std::array<std::span<BoxTree::Item>, BoxNode::width>;

/// Quick, and fills the nodes. It reorders the items.
LaneShares share_evenly(std::span<BoxTree::Item> items);

/// Slower, but makes the boxes that queries are least likely to meet: the surface area heuristic, binned as by Wald.
LaneShares share_by_area(std::span<BoxTree::Item> items);

}  // namespace visviva::detail
