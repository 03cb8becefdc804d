#pragma once
#ifdef TUNING
#include <map>
#include <string>
inline std::map<std::string, float*>& tunables() {
  static std::map<std::string, float*> m;
  return m;
}
#define TUNE(name, value) float name = (tunables()[#name] = &name, value)
#else
#define TUNE(name, value) constexpr float name = value
#endif
