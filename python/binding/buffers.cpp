#include "buffers.hpp"

#include <array>
#include <cstring>
#include <string>

#include "retrotex/finding.hpp"

namespace py = pybind11;

namespace retrotex::python {
namespace {

struct Row {
  const std::uint8_t* first;
  py::ssize_t texel_stride;
  py::ssize_t channel_stride;
};

/// Grey, grey and alpha, RGB or RGBA.
template <int Channels>
void copy_row(Row from, Rgba* to, std::uint32_t width) {
  if (Channels == 4 && from.texel_stride == 4 && from.channel_stride == 1) {
    std::memcpy(to, from.first, width * sizeof(Rgba));
    return;
  }
  const py::ssize_t colour_stride = Channels >= 3 ? from.channel_stride : 0;
  for (std::uint32_t x = 0; x < width; ++x) {
    const std::uint8_t* texel = from.first + x * from.texel_stride;
    const std::uint8_t alpha = Channels % 2 == 0 ? texel[(Channels - 1) * from.channel_stride] : 255;
    to[x] = {texel[0], texel[colour_stride], texel[2 * colour_stride], alpha};
  }
}

constexpr std::array row_copiers{copy_row<1>, copy_row<2>, copy_row<3>, copy_row<4>};

void require_texels(const py::buffer_info& array) {
  if (array.itemsize != 1 || !array.format.ends_with('B')) {
    throw UsageError("the array must hold uint8, not items of type '" + array.format + "': scale it to 0..255 first");
  }
  // A broadcast array can be far larger than its memory, so this is checked before the copy.
  const auto is_side = [](py::ssize_t side) { return side >= 1 && side <= py::ssize_t{largest_side_texels}; };
  const bool has_channels = array.ndim == 2 || (array.ndim == 3 && array.shape[2] >= 1 && array.shape[2] <= 4);
  if (has_channels && is_side(array.shape[0]) && is_side(array.shape[1])) return;
  std::string shape;
  for (const py::ssize_t extent : array.shape) shape += (shape.empty() ? "" : ", ") + std::to_string(extent);
  throw UsageError("the array's shape must be (height, width) or (height, width, 1 to 4), with sides from 1 to " +
                   std::to_string(largest_side_texels) + ", not (" + shape + ")");
}

}  // namespace

Bytes share(const py::bytes& bytes) {
  const auto release = [](PyObject* object) {
    const py::gil_scoped_acquire gil;
    Py_DECREF(object);
  };
  const std::string_view content = bytes;
  return {std::shared_ptr<PyObject>(bytes.inc_ref().ptr(), release),
          {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()}};
}

Image copy_texels(const py::buffer& array) {
  const py::buffer_info from = array.request();
  require_texels(from);
  const bool has_channels = from.ndim == 3;
  const auto copy = row_copiers.at(has_channels ? from.shape[2] - 1 : 0);
  Image image(Size{static_cast<std::uint32_t>(from.shape[1]), static_cast<std::uint32_t>(from.shape[0])});
  const MutableImageView to = image.edit();
  for (std::uint32_t y = 0; y < to.size.height; ++y) {
    const std::uint8_t* first = static_cast<const std::uint8_t*>(from.ptr) + y * from.strides[0];
    copy({first, from.strides[1], has_channels ? from.strides[2] : 0}, to.row(y), to.size.width);
  }
  return image;
}

py::buffer_info buffer_of(const Bytes& bytes) {
  return {bytes.data(), static_cast<py::ssize_t>(bytes.size())};
}

}  // namespace retrotex::python
