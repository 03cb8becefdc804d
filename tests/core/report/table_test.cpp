#include "core/report/table.hpp"

#include <doctest/doctest.h>

using namespace agogic;

TEST_CASE("numbers have fixed decimals, and a missing one is named") {
  CHECK(fixed(2.5, 2) == "2.50");
  CHECK(fixed(-0.0001, 2) == "0.00");
  CHECK(number(kMissing, 2).text == "undefined");
  CHECK(clock_time(187.24) == "3:07.2");
  CHECK(clock_time(59.99) == "1:00.0");
}

TEST_CASE("in CSV, names stay text and negative numbers stay numbers") {
  const Table table{"", {{"name"}, {"=x"}}, {{{"=1+1"}, number(-1, 1)}, {{"a,\"b\""}, {" @c;d"}}}};
  CHECK(to_csv(table) == "name,'=x\n'=1+1,-1.0\n\"a,\"\"b\"\"\",\"' @c;d\"\n");
}

TEST_CASE("in LaTeX, names stay text and the best value is bold") {
  const Table table{"50%", {{"name"}, {"ρ"}}, {{{"[\\input{a_b}]"}, {"1.0", 1.0, true}}}};
  const std::string latex = to_latex(table);
  CHECK(latex.contains("\\caption{50\\%}"));
  CHECK(latex.contains("{lr}"));
  CHECK(latex.contains("name & $\\rho$ \\\\"));
  CHECK(latex.contains("{[}\\textbackslash{}input\\{a\\_b\\}] & \\textbf{1.0} \\\\"));
}
