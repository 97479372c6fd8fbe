"""The scoring baseline: the same figures from a CSV, with pandas and scikit-learn."""

import sys

if __name__ == "__main__":
    import pandas
    from sklearn import calibration, isotonic, metrics

    table = pandas.read_csv(sys.argv[1])
    mine = table[(table.forecaster == "me") & table.outcome.notna()]
    firsts = mine.sort_values("date").drop_duplicates("id")
    said, happened = firsts.probability, firsts.outcome.eq("yes")
    refitted = isotonic.IsotonicRegression().fit_transform(said, happened)
    for forecast in (said, refitted):
        print(metrics.brier_score_loss(happened, forecast))
    print(
        metrics.log_loss(happened, said), calibration.calibration_curve(happened, said, n_bins=10)
    )
