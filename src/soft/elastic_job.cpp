#include "soft/elastic_job.hpp"

namespace visviva::detail::soft {
namespace {

template <class T>
T* room_for(std::vector<T>& memory, std::size_t count) {
  if (memory.size() < count) memory.resize(count);
  return memory.data();
}

Padded* slots_for(std::vector<Padded>& memory, const SlotTable& table) {
  room_for(memory, table.slot_count + 1)[table.slot_count] = {};
  return memory.data();
}

}  // namespace

ElasticJob ElasticMemory::job_for(const Elements& elements, bool probed) {
  const std::size_t blocks = elements.point_blocks();
  ElasticJob job{.elements = &elements, .slots = slots_for(slots_, elements.strain)};
  if (probed || elements.strain.block_count != 0) job.probes = room_for(probes_, blocks * block_size);
  if (!elements.bends.empty()) {
    job.foreseen = room_for(foreseen_, blocks * block_size);
    job.bend_slots = slots_for(bend_slots_, elements.bending);
    job.bend_forces = room_for(bend_forces_, blocks);
  }
  if (elements.bands.empty()) return job;

  std::size_t gap = 0;
  for (const Band& band : elements.bands) gap = std::max<std::size_t>(gap, blocks_for(std::ranges::max(band.offsets)));
  const std::size_t row_count = 3 + 6 * elements.bands.size();
  Lanes* rows = room_for(rows_, row_count * (blocks + gap));
  for (std::size_t row = 0; row < row_count; ++row) std::fill_n(rows + row * (blocks + gap) + blocks, gap, Lanes{});
  job.stride = (blocks + gap) * block_size;
  job.probe_rows = reinterpret_cast<float*>(rows);
  job.force_rows = job.probe_rows + 3 * job.stride;
  return job;
}

}  // namespace visviva::detail::soft
