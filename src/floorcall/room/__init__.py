"""The room between hands: tables, players, lists, staff and the books. Time and shuffles are its inputs."""
