// Remembers results under a hash of what they were computed from.
//
// The pipeline is written as one pass that asks for everything it needs. What is known is returned at once;
// what is not becomes a request for a worker, and the pass is run again when a response arrives. So an edit
// recomputes only what depends on it, and an undo recomputes nothing.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <typeinfo>
#include <unordered_map>
#include <vector>

#include "core/base/hash.hpp"
#include "core/pipeline/codec.hpp"
#include "core/pipeline/outcome.hpp"

namespace agogic {

template <typename... Values>
ResultKey key_of(const Values&... values) {
  return hash_bytes(codec::encode(values...));
}

class Board {
 public:
  /// `slots` is the most jobs that may be out at once.
  void begin_pass(std::size_t slots);

  /// Forgets the results that were asked for longest ago, keeping `spare_bytes` of those not in use.
  /// Returns the new requests.
  std::vector<Request> end_pass(std::size_t spare_bytes);

  /// The result of the job that `make` returns. `inputs` is a key of all that the job holds. `make` is called
  /// only when the job is sent out, so earlier questions of a pass are served first.
  template <typename Make>
  auto ask(ResultKey inputs, Make make) {
    using Job = decltype(make());
    using Result = Job::Result;
    const ResultKey key = key_of(Job::kKind, inputs);
    Entry* entry = find(key);
    if (entry == nullptr && out_.size() < slots_) send(key, codec::encode(Job::kKind, make()));
    if (entry == nullptr || out_.contains(key)) note_waiting(key, Job::kActivity);
    if (entry == nullptr) return Outcome<Result>{.key = key};
    if (!entry->response.empty()) {
      const std::string response = std::exchange(entry->response, {});
      std::string_view in = response;
      codec::read(in, entry->error);
      if (entry->error.empty()) entry->value = std::make_shared<Result>(codec::take<Result>(in));
    }
    return Outcome<Result>{std::static_pointer_cast<const Result>(entry->value), entry->error, key};
  }

  /// The result of a quick computation, done here and now.
  template <typename Compute>
  auto derive(ResultKey inputs, Compute compute) {
    using Result = decltype(compute());
    const ResultKey key = key_of(std::string_view(typeid(Result).name()), inputs);
    if (find(key) == nullptr) entries_[key] = {.value = std::make_shared<Result>(compute()), .pass = pass_};
    return Outcome<Result>{std::static_pointer_cast<const Result>(entries_[key].value), "", key};
  }

  void progressed(ResultKey key, double share);
  void finished(ResultKey key, std::string response);
  void failed(ResultKey key, const std::string& message);

  /// The jobs that are out will not come back; a later pass may send them again.
  void abandon();

  /// What the last pass still waits for.
  [[nodiscard]] const Workload& workload() const { return workload_; }

 private:
  struct Entry {
    std::string response;  ///< Until the next pass, which knows its type, decodes it.
    std::shared_ptr<const void> value;
    std::string error;
    std::size_t bytes = 0;  ///< Of the response; 0 for a derived result, which is not kept unused.
    std::uint64_t pass = 0;
  };

  Entry* find(ResultKey key);
  void send(ResultKey key, std::string job);
  void note_waiting(ResultKey key, const char* activity);

  std::unordered_map<ResultKey, Entry> entries_;
  std::map<ResultKey, double> out_;  ///< With each one's progress.
  std::vector<Request> requests_;
  Workload workload_;
  std::size_t slots_ = 0;
  std::uint64_t pass_ = 0;
};

}  // namespace agogic
