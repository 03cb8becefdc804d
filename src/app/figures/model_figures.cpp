#include "app/figures/model_figures.hpp"

#include <algorithm>

#include "app/draw/plot.hpp"

namespace agogic::app {
namespace {

Colour colour_of(const Theme& theme, const ModelName& name) {
  return theme.series[(static_cast<std::size_t>(name.model) + 6) % theme.series.size()];
}

Frame criterion_plot(Canvas& canvas, Box box, const LearningCurves& curves, const std::string& label,
                     std::vector<double> LearningCurve::* criterion) {
  std::vector<double> percents = curves.training_share;
  for (double& share : percents) share *= 100;
  std::vector<double> all;
  for (const LearningCurve& curve : curves.curves)
    std::ranges::copy(curve.*criterion, std::back_inserter(all));
  const Plot plot(canvas, box, {"Performances used for training (%)", {0, 100}}, {label, range_of(all)});
  for (const LearningCurve& curve : curves.curves)
    plot.series(percents, curve.*criterion, colour_of(canvas.theme, curve.name),
                static_cast<int>(curve.name.model) < kPaperModels ? 2.4F : 1.2F);
  return plot.frame;
}

}  // namespace

Figure model_intervals(const Comparison& comparison) {
  return {"Scores with their uncertainty",
          "Each model's cross entropy, with its 95 % interval from resampling performances. Further left is "
          "better.",
          {560, 260},
          [&scores = comparison.scores](Canvas& canvas, Box box) {
            Axis y{.range = {scores.size() - 0.5, -0.5}};
            std::vector<double> ends;
            for (const ModelScore& score : scores) {
              y.ticks.push_back({1.0 * y.ticks.size(), score.name.long_name});
              y.margin_em = std::max(y.margin_em, canvas.text_width(score.name.long_name) / canvas.em + 0.5F);
              ends.insert(ends.end(),
                          {score.cross_entropy.low, score.cross_entropy.value, score.cross_entropy.high});
            }
            const Plot plot(canvas, box, {"Cross entropy (bits a phrase)", range_of(ends)}, y);
            for (double row = 0; const ModelScore& score : scores) {
              const auto [value, low, high] = score.cross_entropy;
              plot.series(std::array{low, high}, std::array{row, row}, colour_of(canvas.theme, score.name),
                          2.5F);
              canvas.dot(plot.frame.pixel(value, row++), 4.5F, colour_of(canvas.theme, score.name));
            }
            return plot.frame;
          }};
}

Figure learning_figure(const LearningCurves& curves) {
  return {
      "Scores against the amount of training data",
      "Both criteria as more of the performances are used for training; lower is better. The paper's four "
      "models have the heavier lines.",
      {900, 380},
      [&curves](Canvas& canvas, Box box) {
        std::vector<Key> keys;
        keys.reserve(curves.curves.size());
        for (const LearningCurve& curve : curves.curves)
          keys.push_back({curve.name.long_name, colour_of(canvas.theme, curve.name)});
        legend(canvas, box, keys);
        criterion_plot(canvas, box.cut_right(box.width() / 2), curves, "KL divergence (bits)",
                       &LearningCurve::kl);
        return criterion_plot(canvas, box, curves, "Cross entropy (bits)", &LearningCurve::cross_entropy);
      }};
}

}  // namespace agogic::app
