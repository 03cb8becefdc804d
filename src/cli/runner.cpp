#include "cli/runner.hpp"

#include <condition_variable>
#include <mutex>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "core/pipeline/jobs.hpp"

namespace agogic {

void run_to_completion(Board& board, unsigned threads, const std::function<void()>& pass) {
  // A pass costs time in proportion to the collection, so each one sends out enough work to outlast it.
  constexpr std::size_t kJobsPerThread = 8;
  constexpr std::size_t kSpareBytes = 64 << 20;
  std::mutex mutex;
  std::condition_variable arrived;
  std::vector<std::pair<ResultKey, std::string>> responses;
  boost::asio::thread_pool pool(threads);
  while (true) {
    board.begin_pass(kJobsPerThread * threads);
    pass();
    for (Request& request : board.end_pass(kSpareBytes)) {
      boost::asio::post(pool, [&, request = std::move(request)] {
        std::string response = run_job(request.job);
        const std::scoped_lock lock(mutex);
        responses.emplace_back(request.key, std::move(response));
        arrived.notify_one();
      });
    }
    if (board.workload().waiting == 0) return board.abandon();
    std::unique_lock lock(mutex);
    arrived.wait(lock, [&] { return !responses.empty(); });
    for (auto& [key, response] : std::exchange(responses, {})) board.finished(key, std::move(response));
  }
}

}  // namespace agogic
