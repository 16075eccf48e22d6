import pytest

pytestmark = pytest.mark.browser


def test_each_cell_keeps_its_case_when_all_are_run_again(lab):
    from tests.browser.lab import write_notebook

    (folder := lab.folder / "practice").mkdir()
    write_notebook(
        folder / "mine.ipynb",
        "%env COURSE_PROGRESS=on\nfrom course_lib import case",
        'job = case("confounder")\njob',
        "job.submit(effect=1e6, low=0, high=2e6)",
        'job = case("confounder")',
    )
    tab = lab.open("practice/mine.ipynb")
    for _ in range(2):
        tab.run_all()
        assert not tab.problems()
        assert len(list(folder.glob("cases/*"))) == 2
    tab.page.get_by_text("You have submitted this case").wait_for(state="attached")
    pictures = tab.page.locator(".jp-OutputArea img")
    assert pictures.evaluate_all("all => all.map((one) => one.naturalWidth > 0)") == [True, True]
    tab.close()
