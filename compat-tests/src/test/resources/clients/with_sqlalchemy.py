"""Usage: with_sqlalchemy.py PORT USER PASSWORD DATABASE CLIENT. Prints the transcript that ReportedVersionIT expects."""

import sys

from sqlalchemy import Column, ForeignKey, Integer, String, create_engine, delete, exc, func, inspect, select
from sqlalchemy.orm import Session, declarative_base, relationship

sys.stdout.reconfigure(encoding="utf-8")
port, user, password, database, client = sys.argv[1:]
engine = create_engine(f"mysql+{client}://{user}:{password}@127.0.0.1:{port}/{database}?charset=utf8mb4", future=True)
Base = declarative_base()


class Team(Base):
    __tablename__ = "team"
    id = Column(Integer, primary_key=True)
    name = Column(String(20))
    scores = relationship("Score")


class Score(Base):
    __tablename__ = "score"
    id = Column(Integer, primary_key=True)
    team_id = Column(ForeignKey("team.id"))
    points = Column(Integer)


with engine.connect() as connection:
    print("version", engine.dialect.server_version_info[:3], connection.get_isolation_level())
Base.metadata.create_all(engine)
print("refers to", *[key["referred_table"] for key in inspect(engine).get_foreign_keys("score")])

with Session(engine) as session:
    for name, points in ("süd😀", [10, 30, 20]), ("north", [7]):
        session.add(Team(name=name, scores=[Score(points=each) for each in points]))
    session.commit()

    ranked = select(
        Score,
        func.row_number().over(partition_by=Score.team_id, order_by=Score.points.desc()).label("place"),
        func.sum(Score.points).over(partition_by=Score.team_id).label("total"),
    ).cte()
    best = select(Team.name, ranked.c.points, ranked.c.total).join(ranked).where(ranked.c.place == 1)
    for row in session.execute(best.order_by(Team.id)):
        print("best", *row)

    print("locked", len(session.execute(select(Score).with_for_update(read=False, of=Score)).all()))
    try:
        session.execute(select(Score).with_for_update(skip_locked=True))
    except exc.DBAPIError as error:
        print("refused", error.orig.args[0])

    session.execute(delete(Score.__table__).where(Score.id.in_(select(ranked.c.id).where(ranked.c.place > 1))))
    session.commit()
    print("left", session.query(Score).count())

Base.metadata.drop_all(engine)
