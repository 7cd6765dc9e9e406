#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace retrotex::testing {

/// Runs a RapidCheck property from a fixed seed, so that every run tries the same cases.
template <class Property>
void expect_property(const Property& property, int cases = 100) {
  rc::detail::TestParams parameters;
  parameters.seed = 1997;
  parameters.maxSuccess = cases;
  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace retrotex::testing
