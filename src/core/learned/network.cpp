#include "core/learned/network.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <Eigen/Core>

#include "core/learned/features.hpp"

namespace agogic::learned {
namespace {

using Matrix = Eigen::MatrixXf;  // A column for each chord.

// As in scripts/train/tracker.py.
constexpr int kWidth = 96;
constexpr int kCells = kWidth / 2;  // Of an LSTM, in each direction.
constexpr int kConvolutions = 2;
constexpr int kRecurrences = 3;
constexpr int kOutputs = 2 + kPhaseBins + kPeriodBins + 2 * kLongestBar;

// A long piece goes through in blocks, which bounds the memory. Each sees some chords to either side.
constexpr std::size_t kBlockChords = 4096;
constexpr std::size_t kContextChords = 96;

/// Takes matrices, stored row by row as 16-bit floats, off the front of a file.
class WeightReader {
 public:
  explicit WeightReader(std::span<const unsigned char> bytes) : bytes_(bytes) {}

  bool finished() const { return bytes_.empty(); }

  Matrix matrix(int rows, int columns) {
    Eigen::Matrix<Eigen::half, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> stored(rows, columns);
    const std::size_t size = stored.size() * sizeof(Eigen::half);
    if (size > bytes_.size()) throw std::logic_error("The weights are for another network.");
    std::memcpy(static_cast<void*>(stored.data()), bytes_.data(), size);
    bytes_ = bytes_.subspan(size);
    return stored.cast<float>();
  }

 private:
  std::span<const unsigned char> bytes_;
};

struct Linear {
  Linear(WeightReader& reader, int inputs, int outputs)
      : weights(reader.matrix(outputs, inputs)), bias(reader.matrix(outputs, 1)) {}

  Matrix operator()(const Eigen::Ref<const Matrix>& input) const {
    Matrix output = bias.replicate(1, input.cols());
    output.noalias() += weights * input;
    return output;
  }

  Matrix weights;
  Eigen::VectorXf bias;
};

/// One direction of an LSTM. The gates come in PyTorch's order: input, forget, candidate, output.
struct Lstm {
  explicit Lstm(WeightReader& reader)
      : from_input(reader, kWidth, 4 * kCells), from_state(reader.matrix(4 * kCells, kCells)) {}

  Matrix operator()(const Matrix& input, bool backwards) const {
    using Cells = Eigen::Array<float, kCells, 1>;
    const auto sigmoid = [](const Cells& values) -> Cells { return 0.5F + 0.5F * (0.5F * values).tanh(); };
    Matrix gates = from_input(input);
    Matrix output(kCells, input.cols());
    Cells memory = Cells::Zero();
    Eigen::VectorXf state = Eigen::VectorXf::Zero(kCells);
    for (Eigen::Index step = 0; step < input.cols(); ++step) {
      const Eigen::Index chord = backwards ? input.cols() - 1 - step : step;
      gates.col(chord).noalias() += from_state * state;
      const auto gate = [&](int index) -> Cells { return gates.col(chord).segment<kCells>(index * kCells); };
      memory = sigmoid(gate(1)) * memory + sigmoid(gate(0)) * gate(2).tanh();
      output.col(chord) = state = sigmoid(gate(3)) * memory.tanh();
    }
    return output;
  }

  Linear from_input;
  Matrix from_state;
};

/// Layer normalisation, without a gain or a bias.
Matrix normalised(Matrix state) {
  for (auto column : state.colwise()) {
    column.array() -= column.mean();
    column *= 1 / std::sqrt(column.squaredNorm() / kWidth + 1e-5F);
  }
  return state;
}

/// Each column between those `reach` before and after it, or zeros where there are none.
Matrix taps(const Matrix& state, Eigen::Index reach) {
  const Eigen::Index overlap = std::max<Eigen::Index>(0, state.cols() - reach);
  Matrix stacked = Matrix::Zero(3 * kWidth, state.cols());
  stacked.topRightCorner(kWidth, overlap) = state.leftCols(overlap);
  stacked.middleRows(kWidth, kWidth) = state;
  stacked.bottomLeftCorner(kWidth, overlap) = state.rightCols(overlap);
  return stacked;
}

template <typename Layer, typename... Shape>
std::vector<Layer> read_layers(WeightReader& reader, int count, Shape... shape) {
  std::vector<Layer> layers;
  layers.reserve(count);
  for (int layer = 0; layer < count; ++layer) layers.emplace_back(reader, shape...);
  return layers;
}

struct Network {
  explicit Network(WeightReader& reader)
      : input(reader, kFeatures, kWidth),
        convolutions(read_layers<Linear>(reader, kConvolutions, 3 * kWidth, kWidth)),
        recurrences(read_layers<Lstm>(reader, 2 * kRecurrences)),
        output(reader, kWidth, kOutputs) {}

  Matrix logits(const std::vector<float>& features) const {
    Matrix state =
        input(Eigen::Map<const Matrix>(features.data(), kFeatures, std::ssize(features) / kFeatures));
    for (int layer = 0; layer < kConvolutions; ++layer)
      state += convolutions[layer](taps(normalised(state), 1 << layer)).cwiseMax(0);
    for (int layer = 0; layer < kRecurrences; ++layer) {
      const Matrix seen = normalised(state);
      state.topRows(kCells) += 2 * recurrences[2 * layer](seen, false);
      state.bottomRows(kCells) += 2 * recurrences[2 * layer + 1](seen, true);
    }
    return output(normalised(state));
  }

  Linear input;
  std::vector<Linear> convolutions;
  std::vector<Lstm> recurrences;
  Linear output;
};

std::vector<Network> read_networks(WeightReader reader) {
  std::vector<Network> networks;
  while (!reader.finished()) networks.emplace_back(reader);
  return networks;
}

/// Networks from different seeds err in different places, so their mean is right more often than any one.
Matrix mean_logits(const std::vector<Network>& networks, const std::vector<float>& features) {
  Matrix sum = Matrix::Zero(kOutputs, std::ssize(features) / kFeatures);
  for (const Network& network : networks) sum += network.logits(features);
  return sum / static_cast<float>(networks.size());
}

/// Returns the logits that follow those it used.
const float* softmax(const float* logits, std::span<float> chances) {
  const Eigen::Map<const Eigen::ArrayXf> input(logits, std::ssize(chances));
  Eigen::ArrayXf exponentials = (input - input.maxCoeff()).exp();
  exponentials /= exponentials.sum();
  std::ranges::copy(exponentials, chances.begin());
  return logits + chances.size();
}

OnsetEvidence evidence_from(const float* logits, double seconds) {
  OnsetEvidence evidence{seconds, 1 / (1 + std::exp(-logits[0])), 1 / (1 + std::exp(-logits[1]))};
  logits = softmax(logits + 2, evidence.phase);
  logits = softmax(logits, evidence.period);
  logits = softmax(logits, evidence.position);
  softmax(logits, evidence.metre);
  return evidence;
}

}  // namespace

BeatEvidence run_network(const Sequence& sequence, std::span<const unsigned char> weights) {
  const std::vector<Network> networks = read_networks(WeightReader(weights));
  const std::vector<Chord> chords = chords_of(sequence);
  BeatEvidence evidence;
  evidence.reserve(chords.size());
  for (std::size_t first = 0; first < chords.size(); first += kBlockChords) {
    const std::size_t last = std::min(first + kBlockChords, chords.size());
    const std::size_t from = first - std::min(first, kContextChords);
    const std::size_t to = std::min(last + kContextChords, chords.size());
    const Matrix logits =
        mean_logits(networks, features_of(std::span(chords).subspan(from, to - from), sequence.pedal));
    for (std::size_t index = first; index < last; ++index)
      evidence.push_back(evidence_from(&logits(0, index - from), chords[index].seconds));
  }
  return evidence;
}

}  // namespace agogic::learned
