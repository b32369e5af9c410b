import asyncio
from concurrent.futures import ThreadPoolExecutor

from wuzi.store.db.database import Database
from wuzi.store.db.migrate import upgrade


def migrated(url):
    async def migrate():
        database = Database(url)
        await upgrade(database)
        await database.close()

    with ThreadPoolExecutor() as pool:  # the caller may have an event loop running
        pool.submit(asyncio.run, migrate()).result()
    return url
