#include "retrotex/convert.hpp"

#include <utility>

#include "convert/decide.hpp"
#include "convert/execute.hpp"
#include "convert/measured_facts.hpp"
#include "convert/plt_conversion.hpp"

namespace retrotex {

Converted convert(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                  const Executor& executor) {
  const Sources sources(input, context, executor);
  MeasuredFacts facts(sources, options);
  OutputSpec spec = decide(input.info(), sources.original_info(), options, context, facts);
  if (involves_plt(input.info(), sources.original_info(), context, spec.kind)) {
    return convert_plt(input, options, context, std::move(spec), executor);
  }
  return execute(std::move(spec), sources, facts.input_draft());
}

}  // namespace retrotex
