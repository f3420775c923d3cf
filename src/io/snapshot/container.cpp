#include "io/snapshot/container.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "io/limits.hpp"
#include "visviva/error.hpp"
#include "visviva/version.hpp"

namespace visviva::detail::snapshot {
namespace {

using namespace std::string_view_literals;

/// The header is a frame of 20 bytes that Zstandard skips, so `zstd -dc` gives the content.
constexpr std::string_view signature = "\x56\x2a\x4d\x18\x14\0\0\0Visviva\n"sv;
constexpr std::size_t version_size = 4;
constexpr std::size_t length_size = 8;
constexpr std::size_t header_size = signature.size() + version_size + length_size;
constexpr std::size_t most_bytes = limits::file_mebibytes << 20U;

std::string little_endian(std::uint64_t value, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; value >>= 8U) bytes += static_cast<char>(value & 0xffU);
  return bytes;
}

std::uint64_t value_of(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

[[noreturn]] void reject_as_damaged(std::string_view reason) { throw Error(fmt::format("is damaged: {}", reason)); }

std::string_view frame_in(std::string_view file) {
  if (file.empty()) throw Error("is empty");
  if (!signature.starts_with(file.substr(0, signature.size())))
    throw Error("is not a Visviva snapshot, or its first bytes are damaged");
  if (file.size() < header_size) throw Error("is cut short, within its header");
  const std::uint64_t its_version = value_of(file.substr(signature.size(), version_size));
  if (its_version == 0) reject_as_damaged("its version is 0");
  if (its_version > format_version) {
    throw Error(fmt::format("is newer than this program: its format has version {}, and Visviva {} reads up to {}",
                            its_version, version(), format_version));
  }
  const std::uint64_t length = value_of(file.substr(header_size - length_size, length_size));
  const std::string_view frame = file.substr(header_size);
  if (length > most_bytes) reject_as_damaged("the length in its header is impossible");
  if (frame.size() < length)
    throw Error(fmt::format("is cut short: it has {} of its {} bytes", file.size(), header_size + length));
  if (frame.size() > length)
    reject_as_damaged(fmt::format("it has {} bytes, but should have {}", file.size(), header_size + length));
  // RFC 8878, section 3.1.1.
  const bool has_checksum =
      frame.size() > 4 && value_of(frame.substr(0, 4)) == ZSTD_MAGICNUMBER && (value_of(frame.substr(4, 1)) & 4U) != 0;
  if (!has_checksum) reject_as_damaged("it has no compressed frame with a checksum");
  return frame;
}

}  // namespace

bool has_signature(std::string_view file) { return file.starts_with(signature); }

std::string pack(std::string_view content) {
  if (content.size() > most_bytes)
    throw Error(fmt::format("the world is too large for a snapshot file, which holds {} MiB", limits::file_mebibytes));
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string file(header_size + ZSTD_compressBound(content.size()), '\0');
  const std::size_t length =
      ZSTD_compress2(context.get(), &file[header_size], file.size() - header_size, content.data(), content.size());
  if (ZSTD_isError(length) != 0) throw Error(fmt::format("compression failed: {}", ZSTD_getErrorName(length)));
  file.resize(header_size + length);
  return file.replace(
      0, header_size,
      std::string(signature) + little_endian(format_version, version_size) + little_endian(length, length_size));
}

// The size that the frame declares is not trusted. Room is made as the content comes.
std::string unpack(std::string_view file) {
  const std::string_view frame = frame_in(file);
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  const auto declared = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (declared > most_bytes) reject_as_damaged("the size of its content is missing or impossible");
  std::string content;
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  for (std::size_t left = 1; left != 0;) {
    const std::size_t filled = content.size();
    content.resize(filled + ZSTD_DStreamOutSize());
    ZSTD_outBuffer out{content.data(), content.size(), filled};
    const std::size_t taken = in.pos;
    left = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(left) != 0)
      reject_as_damaged(fmt::format("its content does not unpack to what was saved ({})", ZSTD_getErrorName(left)));
    content.resize(out.pos);
    if (content.size() > declared || (left != 0 && out.pos == filled && in.pos == taken))
      reject_as_damaged("its content has not the size that was saved");
  }
  if (in.pos != in.size) reject_as_damaged("something follows its content");
  return content;
}

}  // namespace visviva::detail::snapshot
