from wuzi.puzzles import stock
from wuzi.rules import Rule
from wuzi.services.puzzles.daily import rotation


def test_the_stock_has_months_of_daily_puzzles_that_need_no_knowledge_of_fouls():
    shipped = stock.load()
    days = [shipped[id] for id in rotation(shipped)]
    assert len(days) >= 90
    assert {puzzle.problem.rule for puzzle in days} == {Rule.FREESTYLE, Rule.STANDARD}
