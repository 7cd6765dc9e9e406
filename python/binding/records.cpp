#include "records.hpp"

#include <pybind11/stl.h>

namespace py = pybind11;

namespace retrotex::python {
namespace {

py::object records(const char* name) {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<py::module_> module;
  return module.call_once_and_store_result([] { return py::module_::import("retrotex._records"); })
      .get_stored()
      .attr(name);
}

py::object owned(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

/// A message must be printable, which a surrogate is not.
py::object message_of(std::string_view text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "backslashreplace"));
}

py::object txi_of(const std::optional<Txi>& txi) {
  return txi ? text_of(txi->text()) : py::none();
}

py::object finding_of(const Finding& finding) {
  return records("Finding")(finding.code, name_of(finding.severity), message_of(finding.message), finding.offset,
                            message_of(finding.remedy), finding.fixable, finding.fixed.value_or(false));
}

template <class Item, class Convert>
py::tuple tuple_of(const std::vector<Item>& items, const Convert& convert) {
  py::tuple all(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) all[index] = convert(items[index]);
  return all;
}

}  // namespace

py::object text_of(std::string_view text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "surrogateescape"));
}

py::object path_of(std::string_view path) {
  return owned(PyUnicode_DecodeFSDefaultAndSize(path.data(), static_cast<py::ssize_t>(path.size())));
}

py::object record_of(const Findings& findings) {
  return tuple_of(findings, finding_of);
}

py::object record_of(const TextureInfo& info) {
  py::dict header;
  for (const HeaderField& field : info.header) header[text_of(field.name)] = text_of(field.value);
  return records("Info")(name_of(info.kind), name_of(info.format), info.size.width, info.size.height, info.levels,
                         info.layers, name_of(info.layout), py::make_tuple(info.grid.width, info.grid.height),
                         name_of(info.row_order), info.alpha_mean, txi_of(info.txi()), txi_of(info.embedded_txi),
                         txi_of(info.loose_txi), info.file_bytes, info.memory_bytes, header, record_of(info.findings),
                         name_of(info.row_order_source));
}

py::object record_of(const CheckRecord& record) {
  return records("Report")(path_of(record.path), record_of(record.findings), tuple_of(record.changes, message_of),
                           tuple_of(record.moved, path_of));
}

py::object record_of(const Purpose& purpose) {
  return records("Purpose")(name_of(purpose.role), message_of(purpose.reason), tuple_of(purpose.used_by, path_of));
}

py::object record_of(const ConversionRecord& record) {
  return records("Record")(path_of(record.path), name_of(record.outcome), tuple_of(record.outputs, path_of),
                           tuple_of(record.moved, path_of), record.info ? record_of(*record.info) : py::none(),
                           record.method ? py::cast(name_of(*record.method)) : py::none(), record_of(record.findings));
}

py::object record_of(const BatchSummary& summary) {
  return records("Summary")(summary.converted, summary.copied, summary.up_to_date, summary.passed_over, summary.planned,
                            summary.failed, summary.edited, summary.pruned, summary.screenshots, summary.uncompressed,
                            summary.input_bytes, summary.output_bytes, summary.cancelled);
}

py::object record_of(std::string_view path, const References& references) {
  const auto reference_of = [](const Reference& reference) {
    return records("Reference")(text_of(reference.name), name_of(reference.use), reference.required);
  };
  return records("Referrer")(path_of(path), tuple_of(references.names, reference_of), record_of(references.findings));
}

py::object record_of(const Comparison& comparison) {
  py::dict differences;
  for (const Difference& difference : comparison.differences) {
    differences[text_of(difference.field)] = py::make_tuple(text_of(difference.first), text_of(difference.second));
  }
  const PixelDistance distance = comparison.distance.value_or(PixelDistance());
  return records("Comparison")(comparison.identical, distance.psnr_rgb, distance.psnr_alpha,
                               comparison.distance ? py::cast(distance.max_error) : py::none(),
                               comparison.first_differing_level, differences);
}

void translate_exception(std::exception_ptr failure) {
  const auto raise = [](const py::object& error) { py::set_error(py::type::handle_of(error), error); };
  try {
    if (failure) std::rethrow_exception(std::move(failure));
  } catch (const Error& error) {
    raise(records("error_for")(finding_of(error.finding())));
  } catch (const UsageError& error) {
    raise(records("UsageError")(message_of(error.what())));
  }
}

}  // namespace retrotex::python
