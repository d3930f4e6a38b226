"""A table at which the software deals. `requests.decide` takes each command, and `view` says what a viewer sees."""
