from wuzi_client.desktop.command import main

main()
