from wuzi_client.bot.command import main

main()
