"""`quipu forecast` and `quipu filesystems`. The method itself is tested in tests/unit."""

import calendar

import pytest

from harness.figures import assert_has
from harness.storage import GB, TB, ask, days, load


def forecast(site, measure="bytes", **parameters):
    rows = ask(site, "forecast", **parameters)["rows"]
    return {row["threshold"]: row for row in rows if row["measure"] == measure}


def month_ends(year):
    return [(f"{year}-{month:02}-{calendar.monthrange(year, month)[1]}", 12 - month) for month in range(1, 13)]


@pytest.mark.parametrize("model", ["auto", "linear"])
def test_the_2023_reports_straight_line(site, model):
    load(site, *(f"{day},lustre,,,{132 - 9 * ago} TB,,300 TB" for day, ago in month_ends(2023)))
    rows = forecast(site, model=model)
    assert (round(rows[0.8]["months"], 1), round(rows[1]["months"], 1)) == (12.0, 18.7)
    assert_has(rows[0.8], filesystem="lustre", used=132 * TB, capacity=300 * TB, model="linear", as_of="2023-12-31")
    assert rows[1]["growth_per_month"] == pytest.approx(9 * TB, rel=0.002)
    assert rows[1]["earliest"] < "2025-07-20" < rows[1]["date"] < "2025-07-23" < rows[1]["latest"]


def test_the_2025_reports_purchase(site):
    load(site, "2025-12-31,lustre,,,249.39 TB,,277.1 TB")
    assert_has(forecast(site)[0.8], state="passed", passed=True, date=None)
    assert_has(forecast(site)[1], state="too_little_history", date=None, model=None)
    assert "too little history" in site.run("forecast").stdout
    late = forecast(site, growth="40%", add="1.4PB@2026-06-01")
    assert (late[1]["date"], round(late[0.8]["enlarged"]["months"] / 12, 1)) == ("2026-04-25", 5.0)
    text = site.run("forecast", "--growth=40%", "--add=1.4PB@2026-06-01").stdout
    assert "80% of 1.68 PB is reached on 2031-01" in text
    rows = forecast(site, growth="40%", add="1.4PB")
    assert [round(row["months"] / 12, 1) for row in rows.values()] == [5.0, 5.7]
    assert_has(rows[0.8], model="compound", capacity=1677.1 * TB, passed=False)


@pytest.fixture
def growing(site):
    """A terabyte and a thousand files a day, to 500 of 1,000 on 2024-06-30."""
    past = days("2024-06-30", 90)
    load(site, *(f"{day},fs,,,{500 - ago} TB,{500000 - 1000 * ago},1 PB,1000000" for day, ago in past))
    return site


def test_capacity_that_comes_too_late_does_not_hide_the_crossing(growing):
    assert forecast(growing)[0.8]["date"] == "2025-04-26"
    assert forecast(growing, add="1PB@2025-04-01")[0.8]["date"] == "2027-07-05"
    assert forecast(growing, add="1PB@2025-05-01")[0.8]["date"] == "2025-04-26"
    assert forecast(growing, add="500TB@2025-04-01, 0.5 PB")[0.8]["date"] == "2027-07-05"


def test_an_addition_is_of_one_measure(growing):
    assert forecast(growing, "files", add="1PB")[1]["capacity"] == 1000000
    assert forecast(growing, "files", add="500000 files")[1]["capacity"] == 1500000
    assert forecast(growing, add="500000files")[1]["capacity"] == 1000 * TB


def test_a_date_over_ten_years_away_is_null(growing):
    assert_has(forecast(growing, add="9PB")[1], state="distant", date=None)
    assert_has(forecast(growing, growth="-5%")[1], state="distant", date=None)


def test_as_of_and_since_bound_the_history(growing):
    load(growing, *(f"{day},fs,,,{620 - 4 * ago} TB" for day, ago in days("2024-07-30", 30)))
    assert_has(forecast(growing, as_of="2024-06-30")[0.8], used=500 * TB, date="2025-04-26")
    assert_has(forecast(growing, since="2024-07-01")[0.8], capacity=1000 * TB, date="2024-09-13")


def test_a_stray_reading_of_one_user_makes_no_dent_in_a_file_systems_line(growing):
    load(growing, "2024-07-01,fs,ada,,490 TB", "2024-08-01,fs,ada,,1 GB")
    assert_has(forecast(growing)[0.8], used=500 * TB, date="2025-04-26")
    assert ask(growing, "storage")["total"]["bytes"] == 500 * TB
    load(growing, "2024-08-02,fs,ada,,490 TB")
    assert forecast(growing)[0.8]["used"] == ask(growing, "storage")["total"]["bytes"] == 490 * TB


def test_a_last_fall_may_be_a_failed_scan(growing):
    load(growing, "2024-07-01,fs,,,100 TB")
    row = forecast(growing)[0.8]
    assert row["earliest"] <= "2025-04-26" < "2026-04-26" < row["date"]


def test_a_user_and_a_group_are_held_against_their_soft_limits(site):
    site.load_people("user,group\nada,cells\nbo,cells\n")
    for day, ago in days("2024-06-30", 5, 7):
        load(site, f"{day},fs,ada,,{50 - ago} GB,,100 GB,,900 GB", f"{day},fs,bo,,10 GB,,100 GB")
    assert_has(forecast(site, user="ada")[1], capacity=100 * GB, date="2024-08-19")
    assert_has(forecast(site, group="cells")[1], used=60 * GB, capacity=None, state="no_capacity")
    load(site, "2024-01-01,fs,,cells,,,70 GB")
    assert_has(forecast(site, group="cells")[1], used=60 * GB, capacity=70 * GB, date="2024-07-10")


def test_each_quota_is_forecast_as_it_is_listed(site):
    site.load_people("user,group,parent\nada,cells,\nbo,genes,cells\n")
    rows = ["a,,cells,19,,20", "a,,genes,5,,50", "b,,cells,4", "b,,genes,3,,5", "c,ada,cells,1", "c,ada,genes,7,,8"]
    load(site, *(f"2024-06-30,{row}" for row in rows), "2024-12-31,c,bo,genes,1")

    def found(**who):
        return {row["filesystem"]: (row["used"], row["capacity"]) for row in ask(site, "forecast", **who)["rows"]}

    assert found(group="cells") == {"a": (19, 20), "b": (7, None), "c": (1, None)}
    assert found(user="ada") == {"c": (7, 8)}
    assert '"CELLS"; check its spelling' in site.run("forecast", "--group=CELLS").stdout


@pytest.mark.parametrize(
    "option",
    ["--growth=40", "--growth=-100%", "--growth=%", "--add=1,4PB", "--add=100", "--add=1PB@soon", "--as-of=x"]
)
def test_an_assumption_that_could_be_misread_is_refused(site, option):
    load(site, "2024-06-30,fs,,,1")
    assert option[2:].partition("=")[0].replace("-", "_") in site.run("forecast", option, status=2).stderr


def test_the_peak_is_told_apart_from_the_end_and_growth_is_set_against_the_period_before(site):
    sizes = {"2021-12-31": 10, "2022-12-31": 40, "2023-11-30": 133, "2023-12-31": 125, "2024-03-31": 140}
    load(site, *(f"{day},fs,,,{size} TB,,300 TB" for day, size in sizes.items()))
    (row,) = ask(site, "filesystems", period="2023")["rows"]
    assert_has(row, used=125 * TB, day="2023-12-31", peak=133 * TB, peak_day="2023-11-30", share=125 / 300)
    assert_has(row, growth_from="2022-12-31", growth_per_month=85 * TB * 30.4375 / 365)
    assert_has(row, previous_growth_per_month=30 * TB * 30.4375 / 365)
    assert ask(site, "filesystems", period="2025")["rows"] == []


def test_rankings_name_who_grows_and_who_holds_small_files(site):
    site.load_people("user,group\nada,cells\nbo,rocks\n")
    load(site, "2024-05-31,fs,ada,,900 GB,100", "2024-05-31,fs,bo,,1 GB,100", "2024-06-29,fs,ada,,1 GB,100",
         "2024-06-30,fs,ada,,910 GB,100", "2024-06-30,fs,bo,,31 GB,9900", "2024-06-30,fs,,,,,8 TB,1000000",
         "2024-06-30,fs,cy,,0,1")  # fmt: skip
    reply = ask(site, "filesystems", include="rankings")
    assert [(row["group"], row["bytes"]) for row in reply["groups"][:2]] == [("cells", 910 * GB), ("rocks", 31 * GB)]
    growers = [(row["user"] or row["group"], row["growth"]) for row in reply["growers"] if row["measure"] == "bytes"]
    assert growers == [("bo", 30 * GB), ("ada", 10 * GB), ("rocks", 30 * GB), ("cells", 10 * GB)]
    (small,) = reply["small_files"]
    assert_has(small, user="bo", share=9900 / 10001, mean_file_bytes=31 * GB / 9900, even_file_bytes=8e6)
